// runtimes: node
const { scheduler } = require('timers/promises');
setTimeout(() => { console.log('callback 1'); process.nextTick(() => console.log('tick 1')); }, 15);
scheduler.wait(15).then(async (value) => {
  console.log('wait gave', value);
  process.nextTick(() => console.log('tick 2'));
  await scheduler.yield();
  console.log('after yield');
});
setTimeout(() => { console.log('callback 2'); setImmediate(() => console.log('immediate')); }, 15);
try { const { wait } = scheduler; wait(1); } catch (error) { console.log(error.name); }
const end = Date.now() + 40;
while (Date.now() < end);
