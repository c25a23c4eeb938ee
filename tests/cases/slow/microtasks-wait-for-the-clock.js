// runtimes: node
setTimeout(() => console.log('timer'));
const begin = Date.now();
(async () => {
  while (Date.now() - begin < 30) await null;
  console.log('done');
})();
