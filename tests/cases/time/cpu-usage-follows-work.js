// runtimes: node
const before = process.cpuUsage();
const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
fib(36);
const busy = process.cpuUsage(before);
setTimeout(() => {
  const idle = process.cpuUsage(before).user - busy.user;
  console.log('work counts:', busy.user > 20_000, 'sleep does not:', idle < 100_000);
}, 400);
