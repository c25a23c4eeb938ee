// Watch both deposits read 100 before either
// of them has written.
const sleep = (ms) =>
  new Promise((done) => setTimeout(done, ms));

let balance = 100;

async function deposit(amount) {
  const current = balance;
  await sleep(amount);
  balance = current + amount;
}

Promise.all([deposit(20), deposit(50)])
  .then(() => console.log(balance));
