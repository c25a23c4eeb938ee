import { afterEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

afterEach((t) => console.log(`LOG ${t.name} passed: ${t.passed}`));
test('slow', { timeout: 30 }, async (t) => {
  t.signal.addEventListener('abort', () => console.log('LOG aborted'));
  await sleep(90);
  console.log('LOG woke up late');
});
test('patient', async () => {
  await sleep(150);
  console.log('LOG patient');
});
