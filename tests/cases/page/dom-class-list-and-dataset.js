// runtimes: browser
const d = document.createElement('div'); d.className = ' a  b a '; console.log(d.classList.length, d.classList[1], d.classList.toggle('a'), d.className, [...d.classList.entries()].join('|'));
Object.assign(d.dataset, { userName: 'x', n: 0 }); d.dataset.n++; delete d.dataset.userName; console.log(d.outerHTML, 'n' in d.dataset, Object.entries(d.dataset).join()); Object.assign(d.style, { fontSize: '12px', zIndex: 3, marginTop: '-1.50em' }); console.log(d.style.cssText);
