// runtimes: node
class A { x = 1; }
class B extends A {}
const loop = { name: 'loop' };
loop.self = loop;
loop.list = [loop, { back: loop }];
const bare = Object.assign(Object.create(null), { a: 1 });
const keys = new Map([[1, 2], [3, 4]]).keys();
keys.next();
const values = [
  loop, bare, keys, new Set([1]).entries(), new WeakSet(), new WeakMap(), new WeakRef({ a: 1 }),
  new Uint8Array(2), new Float64Array([1.5, -0]), new BigInt64Array(1), new ArrayBuffer(2), new DataView(new ArrayBuffer(2)),
  new String('ab'), new Number(-0), new Boolean(false), Object(Symbol('a')), Object(1n), (function () { return arguments; })(1, 2),
  { [Symbol('a')]: 1, 'a-b': "it's", $a: 1, ['__proto__']: 1, get a() {}, set b(v) {}, get c() {}, set c(v) {}, 5: 0 },
  [, , 1, , ], Object.assign([1], { extra: true }), new Proxy({ a: 1 }, {}), new Proxy([1], {}), Math, JSON,
  new (class Stack extends Array {})(2), new (class Cache extends Map {})([[{ k: 1 }, [2]]]), new (class Later extends Promise {})(() => {}),
  Object.assign(function f() {}, { a: 1 }), Object.assign(class K {}, { a: 1 }), async function* g() {}, (async function* () {})(),
  new Date(0), new Date(NaN), Object.assign(new Date(0), { a: 1 }), /a/gi, [1][Symbol.iterator](), 'a'.matchAll(/a/g), 'abc'.match(/(?<x>b)/),
  A.prototype, B.prototype, Object.create(Object.create(null)), Object.create({ a: 1 }), Object.setPrototypeOf([1], null),
  { [Symbol.toStringTag]: 'Own' }, new (class { get [Symbol.toStringTag]() { return 'Tag'; } })(), new (class Tagged { get [Symbol.toStringTag]() { return 'Tag'; } })(),
  Buffer.from('hello'), Buffer.alloc(0), Buffer.alloc(60), { b: Buffer.from([1]) }, Object.assign(Buffer.from('a'), { x: 1 }),
  { a: { b: { c: { d: 1 }, e: [1], f: new B(), g: new Map(), h: bare, i: new Set([1]), j() {}, k: new Date(0) } } },
  new Map([[new Set([1]), new Map([['a', {}]])]]), Promise.resolve([1, { a: 2 }]), Symbol.iterator, Map, [undefined, null], [['a', 'b'], []],
];
for (const value of values) console.log(value);
