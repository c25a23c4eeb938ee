// runtimes: node
const calls = [];
let allowed = true;
function throttled(name) {
  if (!allowed) return;
  allowed = false;
  calls.push(name);
  setTimeout(() => { allowed = true; }, 100);
}
throttled('a');
throttled('b');
console.log(calls);
