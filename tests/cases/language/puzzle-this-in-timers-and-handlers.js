// runtimes: node node10 browser
const o = { name: 'o', a() { setTimeout(function () { console.log(this === o, typeof this); }, 0); }, b() { setTimeout(() => console.log(this.name), 0); }, c() { return this === o; } };
o.a(); o.b();
Promise.resolve().then(o.c).then(console.log);
setTimeout(console.log, 0, 'x', 'y');
setTimeout(console.log.bind(console, 'bound'), 0, 1);
