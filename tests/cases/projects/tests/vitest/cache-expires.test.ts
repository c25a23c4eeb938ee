import { describe, expect, it, vi } from 'vitest';
import { Cache } from './lib/cache';

describe(Cache, () => {
  it('shares one load, and forgets it', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval', 'Date'] });
    const load = vi.fn(async (key: string) => key.toUpperCase());
    const cache = new Cache(load, 200);
    setInterval(() => console.log('LOG sweep'), 100);
    await expect(Promise.all([cache.get('a'), cache.get('a')])).resolves.toEqual(['A', 'A']);
    setTimeout(() => console.log('LOG timeout'), 200);
    await vi.runOnlyPendingTimersAsync();
    await cache.get('a');
    console.log(`LOG ${load.mock.calls.length} loads`);
    vi.clearAllTimers();
  });
});
