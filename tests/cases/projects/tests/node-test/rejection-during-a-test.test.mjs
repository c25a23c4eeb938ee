import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

test('leaves a rejection', async (t) => {
  t.after(() => console.log('LOG cleanup'));
  Promise.reject(new Error('lost'));
  await sleep(40);
  console.log('LOG goes on');
});
test('nested through the import', async () => {
  await test('inner', () => console.log('LOG inner'));
  console.log('LOG outer');
});
process.on('exit', () => console.log('LOG exit'));
