// runtimes: node
let version = 0;
const ask = (ms) => { const mine = ++version; return new Promise((resolve) => setTimeout(resolve, ms, { mine })); };
const board = { data: null };
async function refresh(ms) {
  const data = await ask(ms);
  Object.assign(board, { data });
}
refresh(70);
setTimeout(() => refresh(15), 20);
setTimeout(() => console.log(board.data), 120);
