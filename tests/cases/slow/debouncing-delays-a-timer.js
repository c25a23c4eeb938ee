// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
let timer;
for (let i = 0; i < 400_000; i++) {
  clearTimeout(timer);
  timer = setTimeout(() => {}, 5);
}
setTimeout(() => console.log('set after, 0 ms'));
