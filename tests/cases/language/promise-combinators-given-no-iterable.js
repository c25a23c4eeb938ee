// runtimes: node browser
for (const name of ['all', 'race', 'any', 'allSettled']) {
  Promise[name]().catch((e) => console.log(name, e.message));
  Promise[name](5).catch((e) => console.log(name, e.message));
  Promise[name]({}).catch((e) => console.log(name, e.message));
  Promise[name](null).catch((e) => console.log(name, e.message));
}
const job = () => Promise.resolve(1);
Promise.all(job(), job()).catch((e) => console.log(e.message));
Promise.all(job).catch((e) => console.log(e.message));
