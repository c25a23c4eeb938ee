// runtimes: node browser
const begin = Date.now();
let next = 300;
while (Date.now() - begin < 1050) {
  if (Date.now() - begin >= next) {
    console.log(`past ${next}`);
    next += 300;
  }
}
