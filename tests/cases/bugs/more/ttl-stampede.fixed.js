// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const cache = new Map([['rates', { value: 1, until: 0 }]]);
let loads = 0;
const load = async () => { loads++; await sleep(15); return 2; };
async function get(key) {
  const hit = cache.get(key);
  if (hit && hit.until > Date.now()) return hit.value;
  const value = load();
  cache.set(key, { value, until: Date.now() + 5000 });
  return value;
}
Promise.all([get('rates'), get('rates')]).then(() => console.log(loads));
