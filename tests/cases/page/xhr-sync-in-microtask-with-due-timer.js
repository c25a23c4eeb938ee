// runtimes: browser
setTimeout(() => console.log('timer'), 10);
queueMicrotask(() => { const x = new XMLHttpRequest(); x.onloadstart = () => console.log('loadstart'); x.onloadend = (e) => console.log('loadend', e.lengthComputable, e.loaded); x.open('GET', 'menu.json', false); try { x.timeout = 5; } catch (e) { console.log(e.name); } x.send(); console.log(x.status); });
queueMicrotask(() => console.log('next microtask'));
