'use strict';

const { errors } = require('./arguments.js');
const { runLater, runNow, runPromised } = require('./running.js');

/** Entries come from the pool this many at a time. */
const BATCH = 32;

class Dir {
  #entries;
  #taken = 0;
  #isClosed = false;
  #isBusy = false;

  /**
   * @param {string} path
   * @param {unknown[]} entries
   */
  constructor(path, entries) {
    this.path = path;
    this.#entries = entries;
  }

  read(callback = undefined) {
    return callback ? runLater('dir.read', this.#read(), callback) : runPromised('dir.read', () => this.#read());
  }

  readSync() {
    this.#checkIdle();
    return runNow('dir.readSync', this.#read());
  }

  close(callback = undefined) {
    return callback ? runLater('dir.close', this.#close(), callback) : runPromised('dir.close', () => this.#close());
  }

  closeSync() {
    this.#checkIdle();
    runNow('dir.closeSync', this.#close());
  }

  async *[Symbol.asyncIterator]() {
    try {
      for (let entry; (entry = await this.read());) yield entry;
    } finally {
      await this.close();
    }
  }

  *#read() {
    this.#checkOpen();
    if (this.#taken % BATCH === 0 || this.#taken >= this.#entries.length) {
      this.#isBusy = true;
      yield;
      this.#isBusy = false;
    }
    return this.#entries[this.#taken++] ?? null;
  }

  *#close() {
    this.#checkOpen();
    this.#isClosed = true;
    yield;
  }

  #checkIdle() {
    const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    if (this.#isBusy) throw errors().coded(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  #checkOpen() {
    if (this.#isClosed) throw errors().coded(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }
}

module.exports = { Dir };
