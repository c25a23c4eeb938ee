// runtimes: browser
setTimeout(() => {
  fetch('a').then(() => console.log('response'));
  setTimeout(() => console.log('overdue timer'), 20);
  const end = Date.now() + 200; while (Date.now() < end);
  setTimeout(() => console.log('zero timer'));
}, 50);
