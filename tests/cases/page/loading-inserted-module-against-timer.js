// runtimes: browser
const s = document.createElement('script'); s.type = 'module'; s.textContent = 'console.log("module", document.readyState)';
setTimeout(() => console.log('timer 1'));
document.body.append(s);
setTimeout(() => console.log('timer 2'));
onload = () => console.log('load');
console.log('script');
