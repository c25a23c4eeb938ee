import assert from 'node:assert/strict';
import { test } from 'node:test';

let stock = 1;
async function reserve(name) {
  const seen = stock;
  await new Promise(setImmediate);
  stock = seen - 1;
  console.log(`LOG ${name} leaves ${stock}`);
}

await test('reservations', { concurrency: true }, async (t) => {
  await Promise.all(['ann', 'bob'].map((name) => t.test(name, () => reserve(name))));
  assert.equal(stock, -1);
});
console.log('LOG between');
await test('wait for', async (t) => {
  setTimeout(() => (stock = 5), 25);
  console.log(`LOG ${await t.waitFor(() => (assert.equal(stock, 5), 'restocked'), { interval: 10 })}`);
});
