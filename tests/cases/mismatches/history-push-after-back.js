// runtimes: browser
const log = (name) => console.log(name, "on", location.hash || "nothing", history.length - start); let start;
onpopstate = () => log('popstate');
onhashchange = () => log('hashchange');
onload = () => setTimeout(() => {
  start = history.length;
  history.pushState(null, '', '#a');
  history.back();
  history.pushState(null, '', '#b');
  setTimeout(() => { log('later'); location.replace('#c'); log('replaced'); }, 150);
}, 50);
