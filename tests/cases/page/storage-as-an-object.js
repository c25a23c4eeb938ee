// runtimes: browser
localStorage.clear();
onstorage = () => console.log('storage event');
localStorage.count = 1; localStorage.setItem('obj', {}); localStorage.count++;
console.log(localStorage.count, typeof localStorage.count, localStorage.obj, localStorage.length, 'count' in localStorage, localStorage.nope, localStorage.getItem('nope'), localStorage.key(5));
delete localStorage.obj; console.log(JSON.stringify(localStorage), String(localStorage), localStorage instanceof Storage);
try { localStorage.setItem('big', 'x'.repeat(6e6)); } catch (e) { console.log(e.name); }
localStorage.clear();
