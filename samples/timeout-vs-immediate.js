// Watch the clock: the order depends on
// whether 1 ms passes before the loop starts.
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
