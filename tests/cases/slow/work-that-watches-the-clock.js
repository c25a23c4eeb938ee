// runtimes: node
const isPrime = (n) => { for (let d = 2; d * d <= n; d++) if (n % d === 0) return false; return true; };
const deadline = Date.now() + 2000;
let found = 0;
for (let n = 2; n < 50_000 && Date.now() < deadline; n++) if (isPrime(n)) found++;
console.log(found);
