// runtimes: browser
const log = (name) => console.log(name, "on", location.hash || "nothing", history.length - start); let start;
onhashchange = () => log('hashchange');
onpopstate = () => { log('popstate'); setTimeout(() => log('timer')); Promise.resolve().then(() => log('microtask')); };
onload = () => setTimeout(() => {
  start = history.length;
  location.hash = 'a';
  log('set');
  setTimeout(() => { location.hash = 'b'; history.back(); location.hash = 'c'; log('both set'); }, 60);
  setTimeout(() => log('at last'), 250);
}, 50);
