// runtimes: node
console.log('%s|%d|%i|%f|%j|%o|%O|%c|%%|%s', [1, [2]], '0x10', 5.9, '1.5px', { a: 1 }, [1], new Set([1]), 'red');
console.log('%s', class A {}, '%s', -0, 1n, new Number(-0), [, , 1], Object.assign(() => {}, { a: 1 }));
console.log('%s %s', { toString: () => 'own' }, new (class B { toString() { return 'inherited'; } })());
console.log(new AggregateError([1], 'm').errors, Object.assign(Object.create(null), { a: { b: { c: { d: 1 } } } }));
console.log(new ArrayBuffer(2), new DataView(new ArrayBuffer(1)), new Float32Array(2), Symbol.iterator, new Date(0), /a/g);
console.group('g'); console.table([{ a: 1 }, 2]); console.dir({ a: { b: 1 } }, { depth: 0 }); console.groupEnd();
