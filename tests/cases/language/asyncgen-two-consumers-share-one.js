// runtimes: node node10 browser
async function* jobs() { for (let i = 1; i <= 4; i++) yield i; }
const shared = jobs();
const work = async (n) => { for await (const j of shared) console.log(n, j); console.log(n, 'done'); };
work('A'); work('B');
