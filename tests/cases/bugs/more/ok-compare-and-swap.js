// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let row = { version: 0, balance: 100 };
async function deposit(amount) {
  for (;;) {
    const seen = row;
    await sleep(10);
    if (row.version !== seen.version) continue;
    row = { version: seen.version + 1, balance: seen.balance + amount };
    return;
  }
}
Promise.all([deposit(1), deposit(2), deposit(3)]).then(() => console.log(row));
