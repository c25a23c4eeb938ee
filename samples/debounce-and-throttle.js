// Watch the timers: debounce cancels its own,
// and throttle ignores calls while one waits.
let pending, isResting = false;
function debounced(key) {
  clearTimeout(pending);
  pending = setTimeout(
    () => console.log('debounce', key), 300);
}
function throttled(key) {
  if (isResting) return;
  isResting = true;
  setTimeout(() => (isResting = false), 300);
  console.log('throttle', key);
}
const press = (key) => {
  debounced(key);
  throttled(key);
};
setTimeout(press, 0, 'a');
setTimeout(press, 200, 'b');
setTimeout(press, 400, 'c');
