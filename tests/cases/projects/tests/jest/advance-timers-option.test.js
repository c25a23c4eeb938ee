const { promisify } = require('util');

describe('a clock that follows real time', () => {
  beforeAll(() => jest.useFakeTimers({ advanceTimers: true }));
  afterAll(() => jest.useRealTimers());
  it('sleeps without being advanced', async () => {
    const began = Date.now();
    await promisify(setTimeout)(50);
    console.log(`LOG slept ${Date.now() - began >= 50}`);
  });
});
describe('recursion', () => {
  it('gives up on a timer that always comes back', () => {
    jest.useFakeTimers({ timerLimit: 20 });
    let runs = 0;
    const again = () => setTimeout(() => again(runs++), 0);
    again();
    jest.runOnlyPendingTimers();
    console.log(`LOG ${runs} run`);
    expect(() => jest.runAllTimers()).toThrow(/infinite loop/);
    console.log(`LOG ${runs} runs`);
    jest.clearAllTimers();
    console.log(`LOG ${jest.getTimerCount()} left`);
  });
});
