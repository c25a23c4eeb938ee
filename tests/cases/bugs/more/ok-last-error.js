// runtimes: node
const health = { lastError: null, lastLatency: 0 };
const probe = (name, ms) => new Promise((resolve, reject) => setTimeout(reject, ms, new Error(name)));
async function check(name, ms) {
  const began = Date.now();
  try { await probe(name, ms); } catch (error) { health.lastError = error.message; }
  health.lastLatency = Date.now() - began;
}
check('db', 60);
setTimeout(check, 10, 'cache', 10);
setTimeout(() => console.log(health.lastError), 100);
