// runtimes: node browser
const plain = (n) => (n < 2 ? n : plain(n - 1) + plain(n - 2));
const known = new Map();
const memo = (n) => known.get(n) ?? known.set(n, n < 2 ? n : memo(n - 1) + memo(n - 2)).get(n);
const time = (run, begin = performance.now()) => (run(36), performance.now() - begin);
console.log(time(plain) > 3 * time(memo));
