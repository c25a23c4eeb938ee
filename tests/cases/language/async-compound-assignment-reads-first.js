// runtimes: node node10 browser
let total = 0;
const add = async (n) => { total += await n; console.log(total); };
add(1); add(2);
const box = { n: 10 };
(async () => { box.n *= await 2; console.log(box.n); })();
box.n = 100;
(async () => console.log(`${await 'a'}-${total}-${await 'b'}-${total}`))();
