// runtimes: node node10
const assert = require('assert');
const show = (f) => { try { f(); } catch (e) { console.log(e.name, e.operator, e.generatedMessage); console.log(e.message); } };
show(() => assert.strictEqual(1, 2));
show(() => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3] }));
show(() => assert.ok(1 > 2));
show(() => assert.throws(() => {}, TypeError));
show(() => assert.equal('a', 'b'));
assert.rejects(Promise.resolve()).catch((e) => console.log(e.message));
