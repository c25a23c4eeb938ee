// Watch forEach start every callback and move
// on, while for...of waits for each.
const sleep = (ms) =>
  new Promise((done) => setTimeout(done, ms));

async function main() {
  for (const ms of [100, 50]) {
    await sleep(ms);
    console.log('for', ms);
  }
  [100, 50].forEach(async (ms) => {
    await sleep(ms);
    console.log('forEach', ms);
  });
  console.log('done?');
}
main();
