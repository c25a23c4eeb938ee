// runtimes: node node10
const domain = require('domain');
const outer = domain.create().on('error', (error) => console.log('outer', error.message, error.domainThrown));
const inner = domain.create().on('error', (error) => {
  console.log('inner', error.message);
  throw new Error('again');
});
outer.run(() => setTimeout(() => {
  console.log(process.domain === outer);
  inner.run(() => { throw new Error('in a timer'); });
}, 10));
const emitter = new (require('events'))();
outer.add(emitter);
emitter.emit('error', new Error('emitted'));
setTimeout(outer.intercept(() => console.log('never')), 60, new Error('passed'));
setTimeout(() => { throw new Error('outside'); }, 120);
