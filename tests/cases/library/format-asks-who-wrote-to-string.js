// runtimes: node
console.log('%s', Buffer.from('ab'));
console.log('%s', new URL('http://localhost/'));
console.log('%s', new Uint8Array([1, 2]));
console.log('%s', new Proxy({ toString: () => 'behind a proxy' }, {}));
console.log('%s', { toString: (() => 'bound').bind(null) });
console.log('%s %s %s', [1], new Date(0), new (class Plain {})());
const circle = {};
circle.self = circle;
console.log('%j', circle);
