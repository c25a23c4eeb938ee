const { test, before, after } = require('node:test');
const assert = require('node:assert/strict');

before(async () => {
  console.log('LOG before');
  await new Promise((resolve) => setTimeout(resolve, 10));
  console.log('LOG connected');
});
after(() => console.log('LOG after'));
test('throws before done', (t, done) => {
  setTimeout(() => {
    assert.equal(1, 2);
    done();
  }, 10);
  setTimeout(() => console.log('LOG later timer'), 80);
});
test('next', () => console.log('LOG next'));
console.log('LOG file');
