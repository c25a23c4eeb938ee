// runtimes: node
const now = () => Number(process.hrtime.bigint() / 1_000_000n);
const begin = now();
setTimeout(() => console.log('under a second:', now() - begin < 1000, 'over 150:', now() - begin >= 150), 10);
do {} while (now() - begin < 150);
