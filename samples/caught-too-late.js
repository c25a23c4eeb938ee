// Watch the verdict: it falls when the
// microtasks end, long before the catch.
const sleep = (ms) =>
  new Promise((done) => setTimeout(done, ms));

async function main() {
  const job = Promise.reject(new Error('boom'));
  console.log('sleeping');
  await sleep(50);
  try {
    await job;
  } catch {
    console.log('caught');
  }
}
main();
