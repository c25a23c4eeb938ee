// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const used = new Set();
const repo = {
  async isUsed(code) { await sleep(5); return used.has(code); },
  async markUsed(code) { await sleep(5); used.add(code); },
};

async function redeem(code, who) {
  const spent = await repo.isUsed(code);
  if (spent) return `${who}: refused`;
  await repo.markUsed(code);
  return `${who}: 10 off`;
}

Promise.all([redeem('TEN', 'a'), redeem('TEN', 'b')]).then((lines) => console.log(lines));
