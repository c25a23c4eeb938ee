// runtimes: browser
window.first = 1; const s = document.createElement('script'); s.src = 'data/first.js'; s.onload = () => { console.log('onload'); s.remove(); queueMicrotask(() => console.log('onload microtask')); }; document.body.append(s); document.body.append(s.cloneNode());
addEventListener('load', () => console.log('window load'));
