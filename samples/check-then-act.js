// Watch both calls find the seat free before
// either of them has taken it.
const sleep = (ms) =>
  new Promise((done) => setTimeout(done, ms));

let seat = null;

async function book(guest, ms) {
  if (seat) return console.log('sold out');
  await sleep(ms);
  seat = guest;
  console.log(`${guest} has the seat`);
}

book('otter', 20);
book('heron', 50);
