// runtimes: node
const attempts = [
  () => setTimeout("console.log('a string that is too long to quote')"),
  () => setImmediate(1n),
  () => process.nextTick(Object.create(null)),
  () => queueMicrotask(),
  () => require(3),
  () => require.resolve(null),
  () => require('node:nothing'),
  () => require('./nothing.js'),
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    console.log(String(error).split('\n')[0], error.code);
  }
}
import('./nothing.js').catch((error) => console.log(String(error).split(':')[0]));
process.on('warning', (warning) => console.log(warning.message));
for (const ms of [1e21, Infinity, -1e-7, -2, NaN, NaN]) clearTimeout(setTimeout(() => {}, ms));
