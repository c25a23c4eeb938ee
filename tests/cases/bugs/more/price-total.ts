// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function priceOf(item: string): Promise<number> { await sleep(10); return item.length; }

async function total(items: string[]) {
  const prices = items.map((item) => priceOf(item));
  return prices.reduce((sum: any, price: any) => sum + price, 0);
}

total(['pen', 'paper']).then(console.log);
