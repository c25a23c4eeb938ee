// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const used = new Set();
const repo = {
  async isUsed(code) { await sleep(5); return used.has(code); },
  async markUsed(code) { await sleep(5); used.add(code); },
  async claim(code) { await sleep(5); return !used.has(code) && Boolean(used.add(code)); },
};

async function redeem(code, who) {
  if (!(await repo.claim(code))) return `${who}: refused`;
  return `${who}: 10 off`;
}

Promise.all([redeem('TEN', 'a'), redeem('TEN', 'b')]).then((lines) => console.log(lines));
