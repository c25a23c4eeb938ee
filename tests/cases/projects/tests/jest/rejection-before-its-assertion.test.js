const withTimeout = (promise, ms) =>
  Promise.race([promise, new Promise((_, reject) => setTimeout(() => reject(new Error('timeout')), ms))]);

jest.useFakeTimers();
test('the handler comes too late', async () => {
  const result = withTimeout(new Promise(() => {}), 1000);
  await jest.advanceTimersByTimeAsync(1000);
  await expect(result).rejects.toThrow('timeout');
  console.log('LOG asserted');
});
test('the sync form is in time', async () => {
  const result = withTimeout(new Promise(() => {}), 1000);
  jest.advanceTimersByTime(1000);
  await expect(result).rejects.toEqual(new Error('timeout'));
  console.log('LOG asserted again');
});
