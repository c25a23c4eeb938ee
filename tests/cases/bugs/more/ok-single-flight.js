// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const values = new Map();
const flights = new Map();
async function get(key) {
  if (values.has(key)) return values.get(key);
  if (!flights.has(key)) flights.set(key, sleep(10).then(() => key.length));
  const value = await flights.get(key);
  values.set(key, value);
  flights.delete(key);
  return value;
}
Promise.all([get('ab'), get('ab')]).then(console.log);
