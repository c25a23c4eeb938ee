const test = require('node:test');

test.beforeEach((t) => console.log(`LOG before ${t.name}`));
test.afterEach((t) => console.log(`LOG after ${t.name}`));
test('is aborted from outside', { signal: AbortSignal.timeout(20) }, () => new Promise((resolve) => setTimeout(resolve, 80)));
test('a subtest fails', async (t) => {
  await t.test('bad', () => Promise.reject(new Error('bad')));
  await t.test('good', () => console.log('LOG good'));
  console.log('LOG parent goes on');
});
test.skip('skipped', () => {});
test.todo('later');
