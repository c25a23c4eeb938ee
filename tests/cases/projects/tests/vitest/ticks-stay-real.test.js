import { EventEmitter, once } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => {
  vi.useRealTimers();
});
test('order under fake timers', async () => {
  vi.useFakeTimers();
  setTimeout(() => {
    console.log('LOG timer 1');
    Promise.resolve().then(() => console.log('LOG then of timer 1'));
    process.nextTick(() => console.log('LOG tick of timer 1'));
    setTimeout(() => console.log('LOG nested zero'), 0);
    setImmediate(() => console.log('LOG nested immediate'));
  }, 10);
  setTimeout(() => console.log('LOG timer 2'), 10);
  setImmediate(() => console.log('LOG immediate'));
  process.nextTick(() => console.log('LOG tick'));
  queueMicrotask(() => console.log('LOG microtask'));
  await vi.advanceTimersByTimeAsync(10);
  console.log(`LOG ${vi.getTimerCount()} left`);
  vi.runAllTimers();
});
test('only the date', async () => {
  vi.setSystemTime(new Date('2020-02-02T00:00:00Z'));
  const emitter = new EventEmitter();
  setTimeout(() => emitter.emit('ready', new Date().toISOString()), 5);
  console.log(`LOG ${await once(emitter, 'ready')}`);
  expect(() => vi.advanceTimersByTime(1)).toThrow();
});
test('a timer that throws', () => {
  vi.useFakeTimers();
  setTimeout(() => {
    throw new Error('boom');
  }, 1);
  setTimeout(() => console.log('LOG runs all the same'), 2);
  expect(() => vi.advanceTimersByTime(5)).toThrow('boom');
});
