// runtimes: node
'use strict';
const attempt = (f) => { try { f(); console.log("no error"); } catch (error) { console.log(error.message); } }; const id = (x) => JSON.parse(JSON.stringify({ x })).x;
class Point { x = 1; }
const targets = { plain: { x: 1 }, point: new Point(), list: Object.assign([1, 2], { x: 1 }) };
for (const name in targets) {
  let target = {};
  target = Object.freeze(targets[name]);
  attempt(() => { target.x = 2; });
  attempt(() => { target[name + '!'] = 2; });
  attempt(() => { delete target[id('x')]; });
  attempt(() => { target.x++; });
  attempt(() => Object.assign(target, { x: 3 }));
}
const grown = [1];
grown.push(2, 3);
Object.freeze(grown);
attempt(() => grown.push(4));
attempt(() => grown.pop());
attempt(() => { id('ab')[1] = 'x'; });
attempt(() => { id(4 + 1).x = 1; });
attempt(() => { const x = Object.freeze({ x: 1 }); x.x = 2; });
attempt(() => { const x = { x: 1 }; x = x.x = 2; });
attempt(() => { let step = 4; for (const x of { [Symbol.iterator]: () => ({ next: () => step + 1 }) }); });
