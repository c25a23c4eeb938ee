// Watch the fake clock: one tick of 2000 ms
// runs one timer, as the other is not set yet.
const { test } = require('node:test');
const sleep = (ms) =>
  new Promise((done) => setTimeout(done, ms));

async function twoNaps() {
  await sleep(1000);
  console.log('first nap over');
  await sleep(1000);
  console.log('second nap over');
}
test('naps', async (t) => {
  t.mock.timers.enable();
  twoNaps();
  t.mock.timers.tick(2000);
  console.log('2000 ms have passed');
  await null;
  t.mock.timers.tick(1000);
});
