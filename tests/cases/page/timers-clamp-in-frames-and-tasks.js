// runtimes: browser
const nest = (depth, then) => (depth ? setTimeout(() => nest(depth - 1, then)) : then());
const race = (name) => { setTimeout(() => console.log(name, '2 ms'), 2); setTimeout(() => console.log(name, '0 ms'), 0); };
nest(8, () => race('nested'));
setTimeout(() => nest(8, () => requestAnimationFrame(() => race('frame'))), 60);
setTimeout(() => nest(8, () => scheduler.postTask(() => race('task'))), 140);
setTimeout(() => nest(8, () => scheduler.yield().then(() => race('yield'))), 200);
