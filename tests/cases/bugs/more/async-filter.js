// runtimes: node
const inStock = (item) => new Promise((resolve) => setTimeout(resolve, 10, item !== 'ink'));

async function available(items) {
  return items.filter(async (item) => await inStock(item));
}

available(['pen', 'ink']).then(console.log);
