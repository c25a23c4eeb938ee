// runtimes: node node10
const loop = {};
loop.loop = loop;
class Money { toString() { return '$5'; } }
console.log('%s|%s|%s|%s|%s|%s', 'a', 1.5, null, undefined, Symbol('s'), new Money());
console.log('%s|%s', { a: { b: 1 } }, [1, [2]]);
console.log('%d|%d|%d|%i|%i|%f', '42', 'x', {}, '7.9px', -3.9, '2.5e1');
console.log('%j|%j|%j', { a: [1] }, loop, undefined);
console.log('%o|%O', [1, { a: 2 }], { a: { b: { c: { d: 1 } } } });
console.log('%c styled', 'color: red');
console.log('100%', '%s %s', 'x');
console.log('100%% %z %s %s', 'only one');
console.log('%% alone');
console.log(1, '%s', 'x', -0, [-0], () => {});
console.log();
console.log('', '');
