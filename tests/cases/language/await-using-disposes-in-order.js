// runtimes: node browser
const resource = (name) => ({ async [Symbol.asyncDispose]() { console.log('closing', name); await 0; console.log('closed', name); } });
async function one() {
  await using a = resource('a');
  console.log('body');
}
async function inBlock() {
  { await using b = resource('b'), c = resource('c'); }
  console.log('after the block');
  try { await using d = resource('d'); throw new Error('thrown'); } catch (e) { console.log(e.message); }
  { await using none = null; }
  console.log('after null');
}
one().then(() => console.log('one done'));
inBlock().then(() => console.log('inBlock done'));
let chain = Promise.resolve();
for (let tick = 1; tick <= 12; tick++) chain = chain.then(() => console.log('tick', tick));
