// runtimes: browser
const { port1, port2 } = new MessageChannel(); port1.onmessage = (e) => console.log(String(e.data), e.target === port1, e.type, e.isTrusted, e.lastEventId === '');
port2.postMessage(undefined); port2.postMessage(null); try { port2.postMessage(); } catch (e) { console.log(e.message); }
port2.postMessage(new Error('x')); port2.postMessage(new Map());
try { port2.postMessage(Promise.resolve()); } catch (e) { console.log(e.name); }
