// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const stats = { longest: 0, active: 0, peak: 0 };
async function timed(ms) {
  stats.peak = Math.max(stats.peak, ++stats.active);
  const took = await sleep(ms).then(() => ms);
  stats.longest = Math.max(stats.longest, took);
  stats.active--;
}
timed(50);
setTimeout(timed, 10, 15);
setTimeout(() => console.log(stats), 90);
