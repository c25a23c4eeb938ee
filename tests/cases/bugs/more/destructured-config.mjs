// runtimes: node
const loadConfig = () => Promise.resolve({ port: 80 });
const { port = 3000 } = loadConfig();
console.log(port);
