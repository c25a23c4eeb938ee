// runtimes: browser
setTimeout(() => requestAnimationFrame(() => setTimeout(() => {
  requestAnimationFrame(() => console.log('frame'));
  setTimeout(() => console.log('overdue timer'), 5);
  const end = performance.now() + 60; while (performance.now() < end);
  setTimeout(() => console.log('timer set at the end'));
})), 100);
