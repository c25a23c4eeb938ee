// runtimes: browser
const { port1, port2 } = new MessageChannel(), data = { list: [1], map: new Map([[1, 2]]) }, buffer = new ArrayBuffer(8);
port2.onmessage = async (e) => { console.log(e.data.list?.join(), e.data.byteLength, e.origin === '', e.target === port2); await null; console.log('after', e.currentTarget === port2); };
port2.addEventListener('message', () => console.log('second listener'));
port1.postMessage(data); data.list.push(2); port1.postMessage(buffer, [buffer]); console.log(buffer.byteLength);
try { port1.postMessage(document.body); } catch (e) { console.log(e.name); }
