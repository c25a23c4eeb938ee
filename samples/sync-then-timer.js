// Watch the microtask queue: each then runs
// right after the task that queued it.
setTimeout(function timer() {
  console.log('timer');
  new Promise((resolve) => {
    console.log('executor in timer');
    resolve();
  }).then(() => console.log('then in timer'));
}, 0);

new Promise((resolve) => {
  console.log('executor');
  resolve();
}).then(() => console.log('then'));

console.log('script end');
