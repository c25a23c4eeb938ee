import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, it, vi, type Mock } from 'vitest';

async function fetchWithTimeout(url: string, ms: number): Promise<Response> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new Error('too slow')), ms);
  try {
    return await fetch(url, { signal: controller.signal });
  } finally {
    clearTimeout(timer);
  }
}

describe('fetchWithTimeout', () => {
  let fetchMock: Mock;
  beforeEach(() => {
    vi.useFakeTimers();
    fetchMock = vi.spyOn(globalThis, 'fetch') as unknown as Mock;
    return () => vi.useRealTimers();
  });
  afterEach(() => vi.resetAllMocks());
  it('aborts', async () => {
    fetchMock.mockImplementation((_, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))));
    const assertion = expect(fetchWithTimeout('/a', 5000)).rejects.toThrowError(/slow/);
    await vi.advanceTimersByTimeAsync(4999);
    console.log(`LOG ${vi.getTimerCount()} timer`);
    await vi.advanceTimersByTimeAsync(1);
    await assertion;
    console.log(`LOG ${vi.mocked(fetch).mock.calls[0][0]} aborted`);
  });
  it('clears its timer', async () => {
    fetchMock.mockResolvedValue(new Response('{"a":1}', { status: 201 }));
    const response = await fetchWithTimeout('/b', 5000);
    await sleep(5);
    console.log(`LOG ${response.status} ${JSON.stringify(await response.json())} ${vi.getTimerCount()}`);
  });
});
