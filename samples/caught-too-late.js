// Watch the rejection: Node reports it before
// the next task, long before the catch.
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
