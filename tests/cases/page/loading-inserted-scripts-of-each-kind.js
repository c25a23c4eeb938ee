// runtimes: browser
setTimeout(() => {
  const add = (properties) => document.head.append(Object.assign(document.createElement('script'), properties));
  add({ type: 'module', textContent: 'console.log("module")' });
  add({ textContent: 'console.log("classic", document.currentScript.parentNode.nodeName); throw new Error("x")' });
  const empty = document.body.appendChild(document.createElement('script'));
  empty.text = 'console.log("filled in later")'; empty.text = 'console.log("never")';
  Promise.resolve().then(() => console.log('microtask'));
  console.log('end', document.currentScript);
}, 50);
onerror = (message) => console.log(message);
