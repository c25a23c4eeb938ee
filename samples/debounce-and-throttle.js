// Watch the timers: debounce cancels its own,
// and throttle ignores calls while one waits.
let pending, isResting = false;
function debounced(key) {
  clearTimeout(pending);
  pending = setTimeout(
    () => console.log('debounce', key), 100);
}
function throttled(key) {
  if (isResting) return;
  isResting = true;
  setTimeout(() => (isResting = false), 100);
  console.log('throttle', key);
}
const press = (key) => {
  debounced(key);
  throttled(key);
};
press('a');
setTimeout(press, 70, 'b');
setTimeout(press, 140, 'c');
