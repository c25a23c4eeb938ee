import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';

async function pollUntilDone(status: () => Promise<string>, every: number): Promise<number> {
  let polls = 1;
  for (; (await status()) !== 'done'; polls++) await new Promise((resolve) => setTimeout(resolve, every));
  return polls;
}

describe('pollUntilDone', () => {
  beforeEach(() => {
    vi.useFakeTimers();
    vi.setSystemTime(0);
  });
  afterEach(() => {
    vi.useRealTimers();
  });
  test('the first timer is not set yet', async () => {
    const status = vi.fn<() => Promise<string>>().mockResolvedValueOnce('busy').mockResolvedValue('done');
    const polls = pollUntilDone(status, 500);
    vi.advanceTimersByTime(500);
    console.log(`LOG ${status.mock.calls.length} call, ${vi.getTimerCount()} timers at ${Date.now()}`);
    await vi.advanceTimersToNextTimerAsync();
    console.log(`LOG ${await polls} polls at ${Date.now()}`);
    expect(status).toHaveResolvedTimes(2);
  });
});
