// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
class Pool {
  #open = new Set();
  #opening = 0;
  async acquire(name) {
    if (this.#open.size + this.#opening >= 2) return `${name} waits`;
    this.#opening++;
    await sleep(10);
    this.#opening--;
    this.#open.add(name);
    return `${name} connects`;
  }
}
const pool = new Pool();
Promise.all(['a', 'b', 'c'].map((name) => pool.acquire(name))).then(console.log);
