// runtimes: node
class AppError extends Error { code = 7; }
const bare = (e) => { e.stack = e.stack.split('\n')[0]; return e; };
console.log(bare(new AppError('m')));
console.log(bare(new Error('outer', { cause: 'why' })));
console.log({ e: bare(new RangeError('r')) }, [bare(new AggregateError([1], 'agg'))]);
Promise.allSettled([Promise.reject(bare(new Error('e'))), 1]).then(console.log);
