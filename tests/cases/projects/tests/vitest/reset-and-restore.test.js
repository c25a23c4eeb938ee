import { afterEach, expect, test, vi } from 'vitest';

const api = { load: async () => 'real' };
const notify = vi.fn(() => 'first');
afterEach(() => {
  vi.restoreAllMocks();
});
test('mocks', async () => {
  vi.spyOn(api, 'load').mockResolvedValueOnce('once');
  notify.mockReturnValue('changed');
  console.log(`LOG ${await api.load()} ${await api.load()} ${notify()}`);
});
test('after the restore', async () => {
  console.log(`LOG ${vi.isMockFunction(api.load)} ${notify.mock.calls.length} ${notify()}`);
  notify.mockReset();
  console.log(`LOG ${notify()}`);
  expect.soft(notify).toHaveBeenCalledTimes(5);
  console.log('LOG after the soft assertion');
});
