// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let balance = 100;
async function interest() {
  const base = balance;
  await sleep(20);
  balance += base * 0.1;
}
interest().then(() => console.log(balance));
setTimeout(() => { balance -= 30; }, 5);
