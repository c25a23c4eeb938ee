// runtimes: node
let winner = null;
const ask = (name, ms) => new Promise((resolve) => setTimeout(resolve, ms, name));
async function enter(name, ms) { const answer = await ask(name, ms); winner ??= answer; }
enter('slow', 50);
setTimeout(enter, 5, 'quick', 10);
setTimeout(() => console.log(winner), 80);
