import { afterEach, beforeEach, test } from 'vitest';

beforeEach(({ task }) => {
  console.log(`LOG before ${task.name}`);
  return () => console.log(`LOG cleanup ${task.name}`);
});
afterEach(({ task }) => console.log(`LOG after ${task.name}`));
test.concurrent.each([40, 80, 120, 160, 200, 240])('%i', async (ms) => {
  console.log(`LOG start ${ms}`);
  await new Promise((resolve) => setTimeout(resolve, ms));
});
