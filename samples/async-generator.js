// Watch the counter: each value takes several
// microtasks to reach the loop.
async function* letters() {
  yield 'a';
  yield 'b';
}

async function read() {
  for await (const letter of letters()) {
    console.log(letter);
  }
}
async function count() {
  for (const n of [1, 2, 3, 4]) {
    console.log(await n);
  }
}
read();
count();
