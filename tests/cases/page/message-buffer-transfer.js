// runtimes: browser
const { port1, port2 } = new MessageChannel(), bytes = new Uint8Array([1, 2]);
port1.onmessage = (e) => console.log(e.data.join()); port2.postMessage(bytes, [bytes.buffer]); console.log(bytes.length);
try { port2.postMessage(bytes); } catch (e) { console.log(e.name, e.message); }
try { port2.postMessage(0, [port2]); } catch (e) { console.log(e.name, e.message); }
try { port2.postMessage(port1); } catch (e) { console.log(e.name, e.message); }
try { port2.postMessage(); } catch (e) { console.log(e.name, e.message); }
