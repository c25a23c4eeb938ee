// runtimes: node
const ask = (name, ms) => new Promise((resolve) => setTimeout(resolve, ms, name));
Promise.race([ask('near', 20), ask('far', 400)]).then(console.log);
