import { test, vi } from 'vitest';

test('a spy looks at the promise that it returns', async () => {
  const track = vi.fn().mockRejectedValue(new Error('offline'));
  track();
  await new Promise((resolve) => setTimeout(resolve, 20));
  console.log(`LOG ${track.mock.settledResults[0].type}`);
});
