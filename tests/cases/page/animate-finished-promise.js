// runtimes: browser
const a = document.body.animate([{ opacity: 0 }, { opacity: 1 }], 60);
a.onfinish = () => console.log('finish event'); a.finished.then(() => console.log('finished', a.playState, a.currentTime));
a.ready.then(() => console.log('ready')); console.log(a.playState, a.pending);
