const flushPromises = () => new Promise((resolve) => setImmediate(resolve));
const save = () => Promise.resolve().then(() => console.log('LOG saved'));

afterEach(() => {
  jest.useRealTimers();
});
test('flushing needs a real immediate', async () => {
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick'] });
  setTimeout(save, 500);
  jest.advanceTimersByTime(500);
  await flushPromises();
  await new Promise(process.nextTick);
  console.log('LOG flushed');
});
test('a fake one never comes', async () => {
  jest.useFakeTimers();
  save();
  await flushPromises();
  console.log('LOG not reached');
}, 50);
