// runtimes: browser
const xhr = new XMLHttpRequest();
xhr.open('POST', 'data/users.json'); xhr.setRequestHeader('a', 'b');
xhr.onreadystatechange = function () { if (this.readyState === 4) { console.log('done', this.getResponseHeader('Content-Type')); setTimeout(() => console.log('timer')); } };
xhr.onload = (e) => console.log('load', e.loaded); xhr.upload.onload = () => console.log('upload');
xhr.send('x');
try { xhr.send(); } catch (e) { console.log(e.name); }
