// runtimes: node
// Its start and its ids depend on how Node started.
const show = (it) => console.log(require('util').inspect(it).replace(/(_idleStart|Id\)): \d+/g, '$1: N'));
const timer = setTimeout(function ring() {}, 1000, 'a');
show(timer);
const twin = setTimeout(() => {}, 1000).unref();
show({ twin });
clearTimeout(timer);
show(timer);
setTimeout(function () { show(this); }, 5);
