// runtimes: node node10
const start = process.hrtime(), big = process.hrtime.bigint(), up = process.uptime();
console.log(start.length, typeof big, start.every(Number.isInteger));
setTimeout(() => {
  const [seconds, nanos] = process.hrtime(start);
  console.log(seconds * 1e3 + nanos / 1e6 > 35, nanos < 1e9);
  console.log(Number(process.hrtime.bigint() - big) > 35e6, process.uptime() - up > 0.035);
  try { process.hrtime([1]); } catch (error) { console.log(error.code); }
}, 40);
