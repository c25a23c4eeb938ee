// runtimes: node
const assert = require('assert');
const twenty = (odd) => Array.from({ length: 20 }, (_, i) => (i === odd ? 'x' : i));
const fail = (error) => () => { throw error; };
const checks = [
  () => assert(1 > 2),
  () => assert.ok([].includes('a)')),
  () => assert.ok(0, 'mine'), () => assert.equal(1, 2), () => assert.strictEqual(1, 2), () => assert.strictEqual('hello world', 'hello there'),
  () => assert.strictEqual({}, {}), () => assert.strictEqual({ a: 1 }, 1), () => assert.strictEqual(1, 2, 'mine'), () => assert.notStrictEqual(1, 1),
  () => assert.deepStrictEqual([1, 2, 3], [1, 3, 2]), () => assert.deepStrictEqual({ a: 1, b: { c: 2 } }, { a: 1, b: { c: 3 }, d: 1 }),
  () => assert.deepStrictEqual([1, 2], [1, 2, 3]), () => assert.deepStrictEqual(twenty(10), twenty()), () => assert.deepStrictEqual([], [1]),
  () => assert.deepEqual({ a: 1 }, { a: 2 }), () => assert.deepEqual({ a: 1 }, { a: '1' }), () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }), () => assert.fail(),
  () => assert.throws(() => {}, TypeError, 'mine'), () => assert.throws(fail(new Error('a')), TypeError), () => assert.throws(fail(new Error('a')), /b/),
  () => assert.throws(fail(new Error('a')), { message: 'b' }), () => assert.throws(fail(new Error('a')), { message: /a/ }), () => assert.doesNotThrow(fail(new Error('a'))),
  () => assert.ifError(0), () => assert.match('a', /b/), () => assert.rejects(async () => {}), () => assert.doesNotReject(Promise.reject(new Error('x'))),
  () => require('assert/strict').equal(1, '1'),
];
(async () => {
  for (const check of checks) {
    try { await check(); console.log('passes'); } catch (error) { console.log(error.name, error.code, error.operator, error.generatedMessage, error.message); }
  }
})();
