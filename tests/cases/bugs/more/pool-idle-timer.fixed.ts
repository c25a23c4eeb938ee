// runtimes: node
class Pool {
  #idle: string[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  release(connection: string) {
    this.#idle.push(connection);
    this.#timer = setTimeout(() => { this.#idle = []; }, 800);
  }
  close() {
    clearTimeout(this.#timer);
    console.log('pool closed');
  }
}

const pool = new Pool();
pool.release('c1');
setTimeout(() => pool.close(), 20);
