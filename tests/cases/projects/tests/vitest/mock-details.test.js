import { expect, test, vi } from 'vitest';

test('spies', async () => {
  const first = vi.fn();
  const second = vi.fn(async () => 2);
  first();
  await second();
  expect(first).toHaveBeenCalledBefore(second);
  expect(second).toHaveResolvedWith(2);
  expect(first).toBeCalledTimes(1);
  const error = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  console.error(new Error('hidden'));
  expect(error).toHaveBeenCalledWith(new Error('hidden'));
  vi.stubEnv('REGION', 'eu');
  console.log(`LOG ${process.env.REGION} ${second.mock.results[0].type} ${error.getMockName()}`);
  vi.unstubAllEnvs();
  vi.clearAllMocks();
  console.log(`LOG ${process.env.REGION} ${second.mock.calls.length} ${await second()}`);
});
