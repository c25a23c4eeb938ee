// runtimes: node
const { AsyncLocalStorage } = require('node:async_hooks');
const scope = new AsyncLocalStorage();
const subscribers = new Set();
class Report {
  start() { subscribers.add(this.finish.bind(this)); }
  finish() { console.log(scope.getStore() ?? 'unknown'); }
}
scope.run('job-1', () => new Report().start());
setImmediate(() => subscribers.forEach((notify) => notify()));
