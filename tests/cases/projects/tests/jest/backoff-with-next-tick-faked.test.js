async function retry(request, tries = 3) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await request();
    } catch (error) {
      if (attempt === tries - 1) throw error;
      console.log(`LOG wait ${100 * 2 ** attempt} at ${Date.now()}`);
      await new Promise((resolve) => setTimeout(resolve, 100 * 2 ** attempt));
    }
  }
}

beforeEach(() => {
  jest.useFakeTimers({ now: 0 });
});
afterEach(() => {
  jest.runOnlyPendingTimers();
  jest.useRealTimers();
});
it('gives up', async () => {
  const request = jest.fn().mockRejectedValue(new Error('down'));
  const outcome = expect(retry(request)).rejects.toThrow('down');
  await jest.runAllTimersAsync();
  await outcome;
  console.log(`LOG ${request.mock.calls.length} calls by ${Date.now()}`);
});
it('holds ticks back too', async () => {
  process.nextTick(() => console.log('LOG tick'));
  queueMicrotask(() => console.log('LOG microtask'));
  setImmediate(() => console.log('LOG immediate'));
  await Promise.resolve();
  console.log(`LOG ${jest.getTimerCount()} waiting`);
  jest.runAllTicks();
  console.log(`LOG ${jest.getTimerCount()} waiting`);
});
