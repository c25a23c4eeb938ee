// runtimes: node
const step = (name, ms) => new Promise((resolve) => setTimeout(() => { console.log(name); resolve(); }, ms));

class Migration {
  run() {
    return step('backup', 10)
      .then(() => {
        return step('alter tables', 30);
      })
      .then(() => step('restart', 10));
  }
}

new Migration().run().then(() => console.log('done'));
