// runtimes: node node10
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
const make = (name) => setTimeout(() => {
  console.log(name);
  process.nextTick(() => console.log('  tick of', name));
}, 20);
make('first');
make('second');
spin(15);
make('third, unref').unref();
spin(60);
setTimeout(() => console.log('holder'), 30);
