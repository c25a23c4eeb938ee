// runtimes: node browser
const original = Promise.resolve;
Promise.resolve = function (v) { console.log('resolve', v); return original.call(this, v); };
Promise.all([1, 2]).then(() => console.log('all'));
Promise.race([3]).then(() => console.log('race'));
(async () => { await 4; console.log('await'); })();
original.call(Promise).finally(() => 5).then(() => console.log('finally'));
