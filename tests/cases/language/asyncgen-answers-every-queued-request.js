// runtimes: node browser
async function* one() {
  yield 1;
}
const show = (label) => (result) => console.log(label, String(result.value), result.done);

const overdrawn = one();
for (const label of 'abcde') overdrawn.next().then(show(label));

const closed = one();
closed.return(Promise.reject('refused')).catch((reason) => console.log(reason));
closed.next().then(show('after return'));
closed.throw('thrown').catch((reason) => console.log(reason));
closed.return(2).then(show('second return'));
closed.next().then(show('last'));
setTimeout(() => closed.next().then(show('later')));

async function* failing() {
  await null;
  throw 'failed';
}
const failed = failing();
for (const label of 'xyz') failed.next().then(show(label), (reason) => console.log(reason));

let ticks = Promise.resolve();
for (let n = 1; n <= 16; n++) ticks = ticks.then(() => console.log(`tick ${n}`));
