// runtimes: node
const timers = require('timers/promises');
const ruler = async (name) => { for (let i = 1; i <= 7; i++) { await null; console.log(name, i); } };
(async () => {
  const controller = new AbortController();
  const { signal } = controller;
  timers.setTimeout(5000, 'never', { signal }).catch((error) => console.log(error.name, error.code, error.cause));
  (async () => { for await (const beat of timers.setInterval(5000, 1, { signal })) console.log(beat); })().catch((error) => console.log('interval', error.name));
  controller.abort('why');
  await ruler('aborted');
  timers.setImmediate('never', { signal }).catch((error) => console.log('already', error.name));
  timers.setTimeout('5').catch((error) => console.log(error.message));
  await ruler('refused');
  console.log(await timers.scheduler.yield(), await timers.scheduler.wait(1), await timers.setTimeout(1, 'kept', new AbortController()));
})();
