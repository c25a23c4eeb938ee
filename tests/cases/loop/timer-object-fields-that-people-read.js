// runtimes: node
const timer = setTimeout(() => {
  console.log(timer._destroyed);
  setImmediate(() => console.log(timer._destroyed));
}, 20);
const beat = setInterval(() => {}, 30);
console.log(timer.constructor.name, timer._idleTimeout, timer._repeat, beat._repeat, timer._destroyed);
beat[Symbol.dispose]();
console.log(beat._destroyed, beat._idleTimeout);
const immediate = setImmediate(() => console.log('never'));
immediate[Symbol.dispose]();
