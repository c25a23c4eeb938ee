// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
class Pool {
  #open = new Set();
  async acquire(name) {
    if (this.#open.size >= 2) return `${name} waits`;
    await sleep(10);
    this.#open.add(name);
    return `${name} connects`;
  }
}
const pool = new Pool();
Promise.all(['a', 'b', 'c'].map((name) => pool.acquire(name))).then(console.log);
