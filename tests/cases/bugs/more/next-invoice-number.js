// runtimes: node
class Numbers {
  static #last = 40;
  static take(done) {
    const next = Numbers.#last + 1;
    setTimeout(() => {
      Numbers.#last = next;
      done(next);
    }, 10);
  }
}
for (let i = 0; i < 2; i++) Numbers.take(console.log);
