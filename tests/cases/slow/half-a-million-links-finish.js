// runtimes: node
let chain = Promise.resolve(0);
for (let i = 0; i < 500_000; i++) chain = chain.then((n) => n + 1);
chain.then(console.log);
