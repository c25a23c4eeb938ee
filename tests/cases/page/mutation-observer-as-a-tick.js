// runtimes: browser
const node = document.createElement('div'), order = [];
const observer = new MutationObserver(() => { order.push('observer'); observer.disconnect(); node.id = 'again'; });
observer.observe(node, { attributes: true });
(async () => { await 0; order.push('await 1'); node.id = 'a'; await 0; order.push('await 2'); await 0; order.push('await 3'); })();
Promise.resolve().then(() => order.push('then 1')).then(() => order.push('then 2'));
setTimeout(() => console.log(order.join()));
