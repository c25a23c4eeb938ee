// Watch the delays: six nested timers wait
// 0 ms, and from the seventh on it is 4.
// loopscope: --runtime browser
let depth = 0;

function nest() {
  const begin = performance.now();
  setTimeout(function timer() {
    const waited = performance.now() - begin;
    const ms = Math.floor(waited);
    console.log(`timer ${++depth}: ${ms} ms`);
    if (depth < 8) nest();
  }, 0);
}
nest();
