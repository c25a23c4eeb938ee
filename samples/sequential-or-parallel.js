// Watch the waterfall (key 3): one waits 200
// ms, and the other 100 for the same work.
const load = () =>
  new Promise((done) => setTimeout(done, 100));

async function oneByOne() {
  await load();
  await load();
  console.log('one by one');
}
async function together() {
  await Promise.all([load(), load()]);
  console.log('together');
}
oneByOne();
together();
