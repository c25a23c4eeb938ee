// runtimes: browser
let busy = true;
onmessage = () => { const end = performance.now() + 4; while (performance.now() < end); if (busy) postMessage(0); };
postMessage(0);
requestIdleCallback((d) => { console.log('patient', d.didTimeout); let n = 0; while (d.timeRemaining() > 0) n++; console.log('used up', n > 0); });
requestIdleCallback((d) => console.log('next', d.timeRemaining() > 0));
requestIdleCallback((d) => { console.log('urgent', d.didTimeout, d.timeRemaining()); busy = false; }, { timeout: 60 });
