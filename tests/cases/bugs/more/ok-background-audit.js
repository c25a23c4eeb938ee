// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const audit = async (text) => { await sleep(30); console.log(`audit: ${text}`); };
Promise.resolve('order')
  .then((order) => { audit(order).catch(() => {}); return order; })
  .then((order) => { void audit('again'); console.log(order); })
  .then(() => console.log('replied'));
