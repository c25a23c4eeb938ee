// Watch the waterfall (key 3): C and D wait
// for a slot, and start when one is free.
const waiting = [];
let free = 2;
const sleep = (ms) =>
  new Promise((done) => setTimeout(done, ms));

async function add(ms, name) {
  if (free > 0) free--;
  else await new Promise(r => waiting.push(r));
  await sleep(ms);
  console.log(name);
  if (waiting.length) waiting.shift()();
  else free++;
}
add(1000, 'A');
add(500, 'B');
add(300, 'C');
add(400, 'D');
