// runtimes: browser
const { port1, port2 } = new MessageChannel();
onmessage = (e) => { console.log('got', e.ports.length, e.source === window, e.origin === location.origin, e.data.when instanceof Date); e.ports[0].postMessage('back'); };
port1.onmessage = (e) => { console.log(e.data, e.isTrusted); port1.close(); };
postMessage({ when: new Date(0) }, '*', [port2]);
postMessage('lost', 'https://elsewhere.example');
