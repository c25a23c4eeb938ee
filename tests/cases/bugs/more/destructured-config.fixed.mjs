// runtimes: node
const loadConfig = () => Promise.resolve({ port: 80 });
const { port = 3000 } = await loadConfig();
console.log(port);
