// Watch what keeps the loop alive: the
// timeout does, the interval does not.
const beat = setInterval(function pulse() {
  console.log('beat');
}, 100);
beat.unref();

setTimeout(() => console.log('work done'), 250);

process.on('exit', () => console.log('exit'));
