// runtimes: node
const saved = [];
const put = (row) => new Promise((resolve) => setTimeout(() => resolve(saved.push(row)), 10));
function store(row) {
  return put(row).then(() => console.log('stored'));
}
Promise.resolve('row')
  .then((row) => store(row))
  .then(() => console.log(saved.length));
