import { afterEach, expect, onTestFailed, test } from 'vitest';

let tries = 0;
afterEach(({ task }) => console.log(`LOG ${task.name}: ${task.result.state}`));
test('flaky', { retry: 2 }, async () => {
  expect(++tries).toBe(2);
});
test.fails('known bug', () => expect([1]).toEqual([2]));
test('slow', { timeout: 40 }, async ({ signal }) => {
  onTestFailed(() => console.log('LOG failed'));
  signal.addEventListener('abort', () => console.log('LOG aborted'));
  await new Promise((resolve) => setTimeout(resolve, 120));
  console.log('LOG woke up late');
});
test('last', () => new Promise((resolve) => setTimeout(resolve, 200)));
