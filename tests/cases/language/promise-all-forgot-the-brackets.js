// runtimes: node node10 browser
const a = Promise.resolve(1), b = Promise.resolve(2);
Promise.all(a, b).then(() => console.log('fine'), (e) => console.log(e.name + ': ' + e.message));
Promise.race(undefined).catch((e) => console.log(e.name + ': ' + e.message));
Promise.all('ab').then((v) => console.log(v.join()));
