// runtimes: node
function call(hook) {
  const result = hook();
  if (result && typeof result.then === 'function') return result.then(() => 'async');
  return Promise.resolve('sync');
}
Promise.all([call(async () => {}), call(() => {})]).then(console.log);
