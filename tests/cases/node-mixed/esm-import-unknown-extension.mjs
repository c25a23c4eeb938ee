// runtimes: node
await import('./data/hello.txt').catch((error) => console.log(error.name, error.code));
