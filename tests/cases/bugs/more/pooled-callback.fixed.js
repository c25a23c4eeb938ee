// runtimes: node
const { AsyncLocalStorage } = require('node:async_hooks');
const requestId = new AsyncLocalStorage();
const log = (text) => console.log(`${requestId.getStore()}: ${text}`);

class Pool {
  #busy = false;
  #waiting = [];
  acquire(callback) {
    if (this.#busy) return void this.#waiting.push(AsyncLocalStorage.bind(callback));
    this.#busy = true;
    callback();
  }
  release() { const next = this.#waiting.shift(); if (next) next(); else this.#busy = false; }
}

const pool = new Pool();
function handle() {
  pool.acquire(() => {
    log('has the connection');
    setTimeout(() => pool.release(), 10);
  });
}
requestId.run('a', handle);
requestId.run('b', handle);
