// runtimes: node
try {
  require('');
} catch (error) {
  console.log(error.name, error.code, error.message);
}
