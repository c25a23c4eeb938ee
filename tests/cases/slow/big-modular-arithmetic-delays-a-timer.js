// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
const modulus = 2n ** 2048n - 1n;
let value = 3n;
for (let i = 0; i < 40_000; i++) value = (value * value) % modulus;
setTimeout(() => console.log('set after, 0 ms'));
