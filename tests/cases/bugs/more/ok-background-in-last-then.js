// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const prefetch = () => sleep(20).then(() => console.log('prefetched'));
const ready = Promise.resolve('page').then((page) => { console.log(page); void prefetch(); });
ready.then(() => console.log('ready'));
Promise.resolve().then(() => { prefetch(); });
