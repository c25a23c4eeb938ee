// runtimes: browser
const node = document.createTextNode('0');
let rounds = 0;
new MutationObserver(() => {
  console.log('observer', node.data);
  Promise.resolve().then(() => console.log('promise in observer'));
  if (++rounds < 3) node.data = rounds;
}).observe(node, { characterData: true });
const second = new MutationObserver((records, self) => { console.log('second', records.length, self === second); throw new Error('x'); });
second.observe(node, { characterData: true });
onerror = (message) => { console.log(message); return true; };
setTimeout(() => console.log('timer'));
node.data = 'a';
Promise.resolve().then(() => console.log('promise'));
