const { describe, it, beforeEach, before, after } = require('node:test');

process.nextTick(() => console.log('LOG tick of the file'));
Promise.resolve().then(() => console.log('LOG microtask of the file'));
describe('outer', () => {
  beforeEach(() => console.log('LOG outer each'));
  it('leaves work', () => {
    setImmediate(() => console.log('LOG immediate'));
    process.nextTick(() => console.log('LOG tick'));
    Promise.resolve().then(() => console.log('LOG microtask'));
  });
  describe('broken', () => {
    before(() => Promise.reject(new Error('no db')));
    after(() => console.log('LOG broken after'));
    it('never', () => console.log('LOG never'));
  });
  it('has a subtest', (t) => t.test('sub', () => console.log('LOG sub')));
});
