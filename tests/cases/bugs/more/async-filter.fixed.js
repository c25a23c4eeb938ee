// runtimes: node
const inStock = (item) => new Promise((resolve) => setTimeout(resolve, 10, item !== 'ink'));

async function available(items) {
  const flags = await Promise.all(items.map(inStock));
  return items.filter((item, index) => flags[index]);
}

available(['pen', 'ink']).then(console.log);
