// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
class Venue {
  #left = 3;
  async book(name, count) {
    if (this.#left - count < 0) throw new Error('sold out');
    this.#left -= count;
    await sleep(20);
    return `${name} has ${count}, ${this.#left} left`;
  }
}

const venue = new Venue();
Promise.allSettled([venue.book('a', 2), venue.book('b', 2)]).then((all) => console.log(all.map((it) => it.status)));
