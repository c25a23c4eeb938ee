// runtimes: node
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const { PassThrough } = require('node:stream');
const trace = new AsyncLocalStorage();
const input = new PassThrough();
trace.run({ id: 7 }, () => {
  input.on('data', AsyncResource.bind((chunk) => console.log(trace.getStore()?.id, `${chunk}`)));
});
setTimeout(() => input.write('hello'), 10);
