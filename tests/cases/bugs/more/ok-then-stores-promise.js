// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const pending = [];
const track = (promise) => { pending.push(promise); return promise; };
Promise.resolve()
  .then(() => { track(sleep(20)); })
  .then(() => Promise.all(pending))
  .then(() => console.log('all done'));
