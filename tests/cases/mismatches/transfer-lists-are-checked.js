// runtimes: node
const attempt = (name, f) => { try { f(); console.log(name, 'accepted'); } catch (error) { console.log(name, error.code, error.message); } };
const { port1 } = new MessageChannel();
for (const list of [null, true, 'text', {}, { transfer: 5 }, { transfer: null }, [null], [5]]) {
  attempt(JSON.stringify(list), () => port1.postMessage('a', list));
}
attempt('clone with a number', () => structuredClone(1, 5));
