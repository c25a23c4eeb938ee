// runtimes: node node10 browser
async function callee() { console.log('callee'); }
async function caller() {
  await callee();
  console.log('after a promise');
  await 1;
  console.log('after a value');
  await { then(resolve) { resolve(); } };
  console.log('after a thenable');
  try { await Promise.reject(new Error('no')); } catch (e) { console.log('after a rejection'); }
}
caller();
let chain = Promise.resolve();
for (let tick = 1; tick <= 10; tick++) chain = chain.then(() => console.log('tick', tick));
try { undefined.size; } catch (e) { console.log(e.message); }
try { JSON.parse('{oops'); } catch (e) { console.log(e.message); }
