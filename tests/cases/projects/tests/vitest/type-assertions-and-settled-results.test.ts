import { describe, expect, expectTypeOf, test, vi, type Mock } from 'vitest';
import { Poller, Status } from './lib/poller';

describe(Poller, () => {
  test.for([[1], [2]])('stops after %i', async ([rounds], { onTestFailed, signal }) => {
    onTestFailed(() => console.log('LOG failed'));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
    const check: Mock<() => Promise<Status>> = vi.fn(async () => (check.mock.calls.length < rounds ? Status.Busy : Status.Done));
    const done = new Poller(check).run();
    await vi.runAllTimersAsync();
    await expect(done).resolves.toBeTypeOf('number');
    expect(vi.mocked(check)).toHaveLastResolvedWith(Status.Done);
    expectTypeOf(done).resolves.toBeNumber();
    expect(await done).toSatisfy((n: number) => n === rounds);
    console.log('LOG', check.mock.settledResults.map((r) => r.type), signal.aborted, vi.isFakeTimers());
    vi.useRealTimers();
  });
});
