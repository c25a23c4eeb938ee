// runtimes: node
function fetchUser(id: number, done: (name: string) => void): void {
  setTimeout(() => done(`user ${id}`), id === 1 ? 80 : 20);
}

class Card {
  #state = { id: 0, name: '' };
  setState(patch: object) { this.#state = { ...this.#state, ...patch }; }
  show(id: number) {
    this.setState({ id });
    fetchUser(id, (name) => {
      this.setState({ name });
    });
  }
  toString() { return `${this.#state.id}: ${this.#state.name}`; }
}

const card = new Card();
card.show(1);
setTimeout(() => card.show(2), 20);
setTimeout(() => console.log(`${card}`), 150);
