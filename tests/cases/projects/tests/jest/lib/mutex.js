class Mutex {
  #tail = Promise.resolve();
  get isLocked() {
    return false;
  }
  run(job) {
    const result = this.#tail.then(job);
    this.#tail = result.catch(() => {});
    return result;
  }
}
module.exports = { Mutex };
