// runtimes: browser
const x = new XMLHttpRequest(); x.open('GET', 'menu.json'); x.send(); x.timeout = 10; x.ontimeout = (e) => console.log(e.type, x.readyState); x.onload = () => console.log('load');
try { new XMLHttpRequest().open('GET'); } catch (e) { console.log(e.message); }
