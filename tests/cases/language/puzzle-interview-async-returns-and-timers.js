// runtimes: node node10 browser
async function a1() { console.log(1); const r = await a2(); console.log(r); return 3; }
async function a2() { console.log(4); return new Promise((r) => { console.log(5); r(6); }); }
setTimeout(() => { console.log(7); Promise.resolve().then(() => console.log(8)); }); setTimeout(() => console.log(9));
a1().then(console.log);
new Promise((r) => { console.log(10); r(); }).then(() => console.log(11)).then(() => console.log(12)).then(() => console.log(13)).then(() => console.log(14));
