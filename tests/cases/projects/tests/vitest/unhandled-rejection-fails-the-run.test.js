import { expect, test, vi } from 'vitest';

const audit = async () => {
  throw new Error('audit is down');
};
test('passes, but leaves a rejection', () => {
  audit();
  console.log('LOG passed');
});
test('goes on', async () => {
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect(vi.isFakeTimers()).toBe(false);
  console.log('LOG went on');
});
