// runtimes: node browser
async function* inner(name) {
  try {
    yield 1;
    yield 2;
  } finally {
    console.log(name, 'inner finally');
  }
}
async function* plain(name) {
  yield* inner(name);
}
async function* declares(name) {
  const result = yield* plain(name);
  console.log(name, 'goes on with', result);
}
async function* cleansUp(name) {
  try {
    yield* inner(name);
  } catch (error) {
    console.log(name, 'caught', error);
  } finally {
    await null;
    console.log(name, 'outer finally');
  }
}
async function* failsAndRecovers(name) {
  try {
    try {
      yield* inner(name);
    } finally {
      JSON.parse('');
    }
  } catch {
    console.log(name, 'recovered');
  }
}
async function* overArray() {
  return yield* [1, 2];
}
async function* yieldsInFinally(name) {
  try {
    yield* inner(name);
  } finally {
    yield* ['last'];
  }
}

function drive(generator, method, value) {
  const name = `${generator.name}.${method}`;
  const running = generator(name);
  const show = (result) => console.log(name, JSON.stringify(result));
  for (const request of [running.next(), running[method](value), running.next()]) {
    request.then(show, show);
  }
}
for (const generator of [plain, declares, cleansUp, failsAndRecovers, overArray]) {
  drive(generator, 'return', 'early');
}
drive(yieldsInFinally, 'return');
drive(declares, 'throw', 'oops');
drive(cleansUp, 'throw', 'oops');
(async () => {
  for await (const n of declares('break')) if (n) break;
  console.log('after break');
})();

let ticks = Promise.resolve();
for (let n = 1; n <= 16; n++) ticks = ticks.then(() => console.log(`tick ${n}`));
