// runtimes: browser
const list = document.body.appendChild(document.createElement('ol'));
let batches = 0;
new MutationObserver((records) => console.log('batch', ++batches, records.length, list.childElementCount)).observe(list, { childList: true });
(async () => { for (let chunk = 0; chunk < 3; chunk++) {
  const fragment = new DocumentFragment();
  for (let i = 0; i < 100; i++) (chunk ? fragment : list).appendChild(document.createElement('li')).innerText = i;
  list.append(fragment);
  await [scheduler.yield(), new Promise(requestIdleCallback), null][chunk];
} console.log('done', list.querySelector('li:last-child').textContent); })();
