// runtimes: node
const attempt = (f) => { try { f(); console.log("no error"); } catch (error) { console.log(error.message); } }; const id = (x) => JSON.parse(JSON.stringify({ x })).x;
for (const value of [null, undefined].map(id)) {
  attempt(() => { const { a } = value; });
  attempt(() => { let a; ({ a } = id(value)); });
  attempt(() => (({ a }) => a)(value));
  attempt(() => (function (first, { b }) {})(1, value));
  attempt(() => (({ a }, { b }) => a)({}, value));
  attempt(() => [{}, value].map(({ a }) => a));
  attempt(() => { const { a: { b } } = { a: value }; });
  attempt(() => (({ a: { b } }) => b)({ a: value }));
  attempt(() => { for (const { a } of [{}, value]); });
  attempt(() => { const [{ a }] = [value]; });
  attempt(() => { try { throw value; } catch ({ message }) {} });
  Promise.resolve(value).then(({ data }) => data).catch((error) => console.log(error.message));
  (async ({ user }) => user)(value).catch((error) => console.log(error.message));
}
for (const value of [7, true, {}].map(id)) {
  attempt(() => (([a]) => a)(value));
  attempt(() => { let a; [a] = value; });
  attempt(() => [...(function* () { yield* value; })()]);
  attempt(() => { for (const [a] of id([value])); });
  attempt(() => { for (const [a] of value); });
}
