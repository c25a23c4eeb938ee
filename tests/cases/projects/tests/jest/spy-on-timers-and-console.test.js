const { jest: tools, describe, expect, it, afterEach } = require('@jest/globals');

function throttle(fn, ms) {
  let last = -Infinity;
  return (...values) => {
    if (Date.now() - last < ms) return;
    last = Date.now();
    fn(...values);
  };
}
const say = console.log;

describe('timers', () => {
  afterEach(() => {
    tools.restoreAllMocks();
    tools.useRealTimers();
  });
  it('throttles', () => {
    tools.useFakeTimers().setSystemTime(new Date('2024-01-01T00:00:00Z'));
    const log = tools.spyOn(console, 'log').mockImplementation(() => {});
    const interval = tools.spyOn(global, 'setInterval');
    const id = setInterval(throttle(() => console.log('beat'), 250), 100);
    tools.advanceTimersByTime(1000);
    clearInterval(id);
    expect(interval).toHaveBeenLastCalledWith(expect.any(Function), 100);
    say(`LOG ${log.mock.calls.length} beats, ${new Date().toISOString()}, ${tools.getTimerCount()} left`);
  });
  it('breaks a tie', () => {
    tools.useFakeTimers();
    setInterval(() => console.log('LOG interval'), 100);
    setTimeout(() => console.log('LOG timeout'), 200);
    tools.advanceTimersToNextTimer(2);
    console.log(`LOG at ${performance.now()}`);
  });
});
