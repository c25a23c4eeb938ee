// runtimes: browser
const controller = new AbortController();
const wait = (ms) => new Promise((resolve, reject) => { const id = setTimeout(resolve, ms); controller.signal.addEventListener('abort', () => { clearTimeout(id); reject(controller.signal.reason); }, { once: true }); });
(async () => { for (let attempt = 1; ; attempt++) { const { ready } = await (await fetch('status', { signal: controller.signal })).json(); console.log('attempt', attempt, ready); if (attempt === 2) queueMicrotask(() => controller.abort(new Error('enough'))); await wait(20); } })().catch((e) => console.log(e.message));
