// runtimes: browser
const log = (name) => console.log(name, "on", location.hash || "nothing", history.length - start); let start;
onpopstate = () => log('popstate');
onload = () => setTimeout(() => {
  start = history.length;
  for (const hash of ['#a', '#b', '#c']) history.pushState(null, '', hash);
  history.back();
  history.back();
  setTimeout(() => { log('later'); history.forward(); history.go(0.5 + 1); }, 100);
  setTimeout(() => log('at last'), 250);
}, 50);
