// runtimes: node
console.log(require('./data/with-default.mjs'));
try {
  require('./data/broken.json');
} catch (error) {
  console.log(error.name, error.message.replace(__dirname, '.'));
}
