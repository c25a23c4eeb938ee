// Watch the first request: it loses the race,
// but nothing cancels it, and it still ends.
const sleep = (ms, value) =>
  new Promise((r) => setTimeout(r, ms, value));
async function request(n) {
  await sleep(n === 1 ? 200 : 40);
  console.log('answer', n);
  return 'ok';
}
async function retry() {
  for (let n = 1; n <= 3; n++) {
    const result = await Promise.race(
      [request(n), sleep(100, 'timeout')]);
    console.log('try', n, result);
    if (result === 'ok') return;
  }
}
retry();
