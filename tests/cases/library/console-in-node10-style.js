// runtimes: node10
class A { constructor() { this.x = 1; } }
const loop = {};
loop.loop = loop;
console.log(A, new A(), () => {}, loop, new Map([[1, 2]]), new Set([1]), new Uint8Array(2), Buffer.from('a'));
console.log({ [Symbol('a')]: 1, 'a-b': "it's", f: Object.assign(function f() {}, { a: 1 }) });
console.log(Array.from({ length: 30 }, (_, i) => i * 1000));
console.log({ aaaaaaaaaaaaaaaaaaaa: 1, bbbbbbbbbbbbbbbbbbbbbbbb: { x: 'y'.repeat(60), z: [1, 2] }, c: { d: { e: { f: 1 } } } });
console.log([{ name: 'first'.repeat(8), done: true, n: 100 }, { name: 'second', done: false }]);
console.log(Promise.resolve({ a: 1 }), 'text', function named() {});
console.log('text', function named() {}, 5, null);
