// runtimes: node browser
const a = 1, b = 2, get = () => 3;
const bodies = [() => {}, () => { a }, () => { a, b }, () => { a: 1 }, () => { a: get() }, () => { a = 1 }, async () => { a: b: a },
  () => { if (a) {} }, () => { while (a > b) { get(); } }, () => { switch (a) {} }, () => { a, get }, () => { [a] }, () => { 'a' },
  () => { get()
    {} }];
for (const body of bodies.filter((body) => !String(body).includes('= 1'))) console.log(String(body()));
