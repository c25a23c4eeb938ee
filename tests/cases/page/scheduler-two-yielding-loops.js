// runtimes: browser
const loop = (name) => async () => { for (let i = 0; i < 3; i++) { console.log(name, i); await scheduler.yield(); } };
setTimeout(() => { loop('a')(); loop('b')(); scheduler.postTask(loop('c')); setTimeout(() => console.log('timer')); }, 50);
