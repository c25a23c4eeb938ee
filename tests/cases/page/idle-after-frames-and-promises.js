// runtimes: browser
const idle = () => new Promise((r) => requestIdleCallback(r));
setTimeout(() => requestAnimationFrame(async () => {
  requestAnimationFrame(() => console.log('next frame'));
  setTimeout(() => console.log('timer'));
  await new Promise((r) => setTimeout(r, 60));
  const deadline = await idle();
  console.log(deadline.didTimeout, deadline.timeRemaining() > 0, String(deadline));
  requestIdleCallback((d) => console.log('timed out', d.didTimeout), { timeout: 5 });
  const end = Date.now() + 70; while (Date.now() < end);
}), 50);
