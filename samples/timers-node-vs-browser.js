// Watch the delays: Node turns 0 ms into 1.
// Switch to the browser, which does not.
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('0 ms'), 0);
