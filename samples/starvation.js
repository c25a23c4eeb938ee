// Watch the timer fall overdue: each tick
// queues another, so the loop cannot turn.
setTimeout(() => console.log('timer'), 0);

let left = 5;
function hog() {
  const begin = Date.now();
  while (Date.now() - begin < 20);
  console.log('tick', left);
  if (--left > 0) process.nextTick(hog);
}
process.nextTick(hog);
