// runtimes: node node10 browser
const tag = (s, ...v) => s.raw.join('|') + v.join();
(async () => console.log(`a${`b${await `c${(() => { return `}`; })()}`}`}${{ toString() { return '{'; } }}`, tag`x${await 1}\n${2}`))();
console.log(`line
  two ${/* } */ 1}`);
