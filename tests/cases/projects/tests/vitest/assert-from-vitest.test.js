import { assert, test } from 'vitest';
test('orders', async () => {
  const order = [];
  setTimeout(() => order.push('timer'));
  await Promise.resolve().then(() => order.push('promise'));
  assert.deepEqual(order, ['promise']);
  assert.isTrue(order.length < 2);
  console.log('LOG checked');
});
