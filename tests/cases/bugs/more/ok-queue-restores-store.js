// runtimes: node
const { AsyncLocalStorage } = require('node:async_hooks');
const store = new AsyncLocalStorage();
const jobs = [];
const enqueue = (work) => jobs.push({ work, saved: { ...store.getStore() } });
for (const id of [1, 2]) store.run({ id }, () => enqueue(() => console.log(store.getStore().id)));
setTimeout(() => { for (const { work, saved } of jobs) store.run(saved, () => work()); }, 10);
