// runtimes: node node10 browser
const o = {}; let a, b;
(async () => {
  for await (o.x of [1]) console.log(o.x);
  for await ([a, b = 9] of [[1], [2, 3]]) console.log(a, b);
  for await (var { length } of ['abc']) console.log(length);
  for await (const ch of 'hi') console.log(ch);
  console.log(length);
})();
