const { test } = require('node:test');
const timers = require('node:timers/promises');

test('a timer set during a tick counts from its end', async (t) => {
  t.mock.timers.enable({ now: 1000 });
  setTimeout(() => {
    console.log(`LOG outer at ${Date.now()}`);
    setTimeout(() => console.log(`LOG inner at ${Date.now()}`), 100);
  }, 100);
  setImmediate(() => console.log('LOG immediate'));
  t.mock.timers.tick(500);
  console.log('LOG ticked');
  const slept = timers.setTimeout(2000, 'slept');
  t.mock.timers.runAll();
  console.log(`LOG ${await slept} until ${Date.now()}`);
});
test('is real again', async () => console.log(`LOG ${await timers.setTimeout(5, 'real')}`));
