// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const shelf = { stock: 50 };
async function order(count) {
  if (shelf.stock < count) return 'refused';
  await sleep(10);
  shelf.stock -= count;
  return 'sent';
}
Promise.all([order(1), order(2)]).then((all) => console.log(all, shelf.stock));
