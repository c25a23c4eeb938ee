import { buildSchema, graphql } from 'graphql';

const schema = buildSchema('type Query { wait(ms: Int): Int } type Mutation { wait(ms: Int): Int }');
const wait = ({ ms }) => new Promise((resolve) => setTimeout(() => (console.log(`LOG waited ${ms}`), resolve(ms)), ms));
for (const kind of ['query', 'mutation']) {
  const { data } = await graphql({ schema, rootValue: { wait }, source: `${kind} { a: wait(ms: 40) b: wait(ms: 5) }` });
  console.log(`LOG ${JSON.stringify(data)}`);
}
