// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
class Metrics {
  #pending = [];
  sent = [];
  record(name) { this.#pending.push(name); }
  async flush() {
    const body = this.#pending.join(',');
    this.#pending = [];
    await sleep(30);
    this.sent.push(body);
  }
}

const metrics = new Metrics();
metrics.record('a');
metrics.flush().then(() => metrics.flush()).then(() => console.log(metrics.sent));
setTimeout(() => metrics.record('b'), 10);
