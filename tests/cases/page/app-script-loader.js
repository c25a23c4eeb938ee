// runtimes: browser
const load = (src) => new Promise((resolve, reject) => { const s = document.createElement('script'); s.onload = () => resolve(s); s.onerror = reject; document.head.append(s); s.src = src; });
load('data/log.js').then((s) => { console.log('loaded', s.src.endsWith('/data/log.js')); return load('data/log.js?2'); }).then(() => console.log('both', document.readyState));
addEventListener('load', () => console.log('load'));
