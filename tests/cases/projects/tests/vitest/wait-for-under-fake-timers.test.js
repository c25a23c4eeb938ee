import { afterEach, expect, it, vi } from 'vitest';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});
it('advances the fake clock as it waits', async () => {
  vi.useFakeTimers({ now: 0 });
  let isReady = false;
  setTimeout(() => (isReady = true), 120);
  await vi.waitFor(() => {
    console.log(`LOG check at ${Date.now()}`);
    expect(isReady).toBe(true);
  });
});
it('polls', async () => {
  let reads = 0;
  await expect.poll(() => ++reads, { interval: 10 }).toBeGreaterThan(2);
  console.log(`LOG ${reads} reads, then ${await vi.waitUntil(() => reads++ > 3 && 'ready', { interval: 10 })}`);
});
it('gives up', async () => {
  vi.stubGlobal('fetch', vi.fn());
  await expect(vi.waitFor(() => expect(fetch).toHaveBeenCalled(), { timeout: 60 })).rejects.toThrow();
  console.log('LOG gave up');
});
