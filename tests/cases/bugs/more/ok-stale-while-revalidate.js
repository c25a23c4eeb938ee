// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let cached = 'old';
let refreshing = false;
function read() {
  if (!refreshing) {
    refreshing = true;
    sleep(10).then(() => { cached = 'new'; refreshing = false; });
  }
  return cached;
}
console.log(read(), read());
setTimeout(() => console.log(read()), 30);
