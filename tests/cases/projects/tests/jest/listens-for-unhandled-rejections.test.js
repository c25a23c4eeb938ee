test('the listener is on a copy of process', async () => {
  const listener = jest.fn(() => console.log('LOG heard'));
  process.on('unhandledRejection', listener);
  const failing = Promise.reject(new Error('lost'));
  await new Promise((resolve) => setTimeout(resolve, 10));
  failing.catch(() => console.log('LOG caught'));
  await new Promise((resolve) => setTimeout(resolve, 10));
  process.off('unhandledRejection', listener);
  console.log(`LOG ${listener.mock.calls.length} calls`);
});
test('spies on exit', () => {
  const exit = jest.spyOn(process, 'exit').mockImplementation(() => {});
  process.once('SIGTERM', () => process.exit(0));
  process.emit('SIGTERM');
  expect(exit).toHaveBeenCalledWith(0);
  console.log('LOG still here');
});
