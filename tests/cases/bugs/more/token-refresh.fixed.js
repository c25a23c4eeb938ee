// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let refreshes = 0;
let token = { value: 'old', expiresAt: 0 };
const refresh = async () => { await sleep(20); return { value: `t${++refreshes}`, expiresAt: Date.now() + 60000 }; };
let renewal = null;

async function currentToken() {
  if (token.expiresAt <= Date.now()) {
    token = await (renewal ??= refresh());
  }
  return token.value;
}

Promise.all([currentToken(), currentToken()]).then((values) => console.log(values, refreshes));
