// runtimes: browser
(async () => {
  const response = await fetch('data/note.txt');
  await new Promise((r) => setTimeout(r, 60));
  response.text().then(() => console.log('text'));
  setTimeout(() => console.log('timer'));
  Promise.resolve().then(() => console.log('microtask'));
})();
fetch('a').then(() => console.log('response')); setTimeout(() => console.log('50 ms'), 50);
