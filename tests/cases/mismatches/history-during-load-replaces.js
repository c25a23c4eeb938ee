// runtimes: browser
const start = history.length;
location.hash = 'a';
console.log('while loading', history.length - start);
onload = () => setTimeout(() => { location.hash = 'b'; console.log('after load', history.length - start); }, 20);
