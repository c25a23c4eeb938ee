// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let locked = false;
let total = 0;
async function add(n) {
  while (locked) await sleep(3);
  locked = true;
  const before = total;
  await sleep(10);
  total = before + n;
  locked = false;
}
Promise.all([add(1), add(2)]).then(() => console.log(total));
