// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
class A { static async make(x) { return x + 1; } async *items() { yield 1; } }
class B extends A { static async make(x) { return (await super.make(x)) * 2; } async *items() { yield* super.items(); yield await B.make(1); } }
(async () => { for await (const x of new B().items()) console.log(x); })(); ticks(12);
