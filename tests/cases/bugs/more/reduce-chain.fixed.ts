// runtimes: node
const run = (name: string, ms: number) => new Promise<void>((resolve) => setTimeout(() => { console.log(name); resolve(); }, ms));
const steps: [string, number][] = [['build', 30], ['deploy', 10]];
steps
  .reduce((chain, [name, ms]) => chain.then(() => run(name, ms)), Promise.resolve())
  .then(() => console.log('released'));
