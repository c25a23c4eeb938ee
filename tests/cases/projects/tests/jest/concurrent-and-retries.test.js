const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
jest.retryTimes(2);
let tries = 0;

beforeEach(() => console.log('LOG before'));
test('flaky', () => {
  console.log(`LOG try ${++tries}`);
  expect(tries).toBeGreaterThan(1);
});
test.concurrent.each([90, 30])('waits %i', async (ms) => {
  console.log(`LOG start ${ms}`);
  await sleep(ms);
  console.log(`LOG end ${ms}`);
});
test('plain', () => console.log('LOG plain'));
