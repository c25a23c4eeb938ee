// runtimes: node node10 browser
function* items() {
  try {
    yield Promise.reject('rejected');
  } finally {
    console.log('closed');
  }
}
const broken = {
  [Symbol.iterator]: () => ({
    next() {
      throw 'thrown';
    },
    return() {
      console.log('closed after a failed next');
    },
  }),
};
async function drain(iterable) {
  try {
    for await (const item of iterable) console.log(item);
  } catch (reason) {
    console.log(reason);
  }
}
drain(items());
drain(broken);

let ticks = Promise.resolve();
for (let n = 1; n <= 16; n++) ticks = ticks.then(() => console.log(`tick ${n}`));
