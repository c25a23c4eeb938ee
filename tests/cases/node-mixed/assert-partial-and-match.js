// runtimes: node
const assert = require('assert/strict');
const show = (f) => { try { f(); console.log('ok'); } catch (e) { console.log(e.message); } };
show(() => assert.partialDeepStrictEqual({ a: 1, b: 2 }, { a: 1 }));
show(() => assert.match('abc', /x/));
show(() => assert.throws(() => { throw new TypeError('a'); }, { message: 'b' }));
show(() => assert.notDeepEqual([1], [1]));
show(() => assert.deepEqual(['start', 'tick', 'promise'], ['start', 'promise', 'tick']));
show(() => assert.ifError(new Error('x')));
show(() => assert.equal('line one', 'line two'));
