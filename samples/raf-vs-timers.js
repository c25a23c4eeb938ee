// Watch the render step: frames come every
// 16.7 ms, and timers run in between.
requestAnimationFrame(function first() {
  console.log('frame 1');
  requestAnimationFrame(function next() {
    console.log('frame 2');
  });
  setTimeout(() => console.log('timer'), 0);
});

requestAnimationFrame(function second() {
  console.log('still frame 1');
});
