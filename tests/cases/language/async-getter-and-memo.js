// runtimes: node node10 browser
const o = { get data() { delete this.data; return (this.data = (async () => { console.log('load'); await 0; return 5; })()); } };
o.data.then(console.log); o.data.then((v) => console.log(v + 1));
console.log(o.data === o.data, Promise.resolve(o.data) === o.data, (async () => o.data)() === o.data);
