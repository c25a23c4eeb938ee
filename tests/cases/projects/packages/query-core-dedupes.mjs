import { QueryClient } from '@tanstack/query-core';

const client = new QueryClient();
let calls = 0;
const queryFn = async () => {
  console.log(`LOG call ${++calls}`);
  if (calls === 1) throw new Error('busy');
  return 'ann';
};
const ask = () => client.fetchQuery({ queryKey: ['user'], queryFn, retry: 1, retryDelay: 10 });
console.log(`LOG ${await Promise.all([ask(), ask()])}`);
