// runtimes: browser
const get = (url) => new Promise((resolve) => { const xhr = new XMLHttpRequest(); xhr.open('GET', url); xhr.onload = () => { resolve(xhr.responseText); setTimeout(() => console.log('timer from load')); }; xhr.onloadend = () => console.log('loadend'); xhr.send(); });
get('data/note.txt').then((text) => { console.log(text.trim()); return get('other'); }).then(console.log);
setTimeout(() => console.log('20 ms'), 20);
