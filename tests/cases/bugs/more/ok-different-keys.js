// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const cache = {};
const people = [];
async function load(name) {
  if (name in cache || people.find((it) => it.name === name)) return;
  await sleep(10);
  cache[name] = name.length;
  people.push({ name });
}
Promise.all(['a', 'bc'].map(load)).then(() => console.log(cache));
