// runtimes: node
class Loader {
  #warming;
  warm() { return (this.#warming ??= Promise.resolve('warm')); }
  get state() { return this.#warming ? 'started' : 'cold'; }
  current() { return this.#warming; }
}
const loader = new Loader();
loader.warm();
console.log(loader.state, loader.current() ? 'yes' : 'no');
const task = Object.assign(Promise.resolve(1), { cancel() { console.log('cancelled'); } });
task.cancel();
