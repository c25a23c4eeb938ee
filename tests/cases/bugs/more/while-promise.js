// runtimes: node
const queue = { items: ['a'], async size() { return this.items.length; } };
async function main() {
  if (queue.size() > 0) console.log('has work');
  else console.log('idle');
}
main();
