import { afterEach, expect, test } from 'vitest';

const later = (value) => new Promise((resolve) => setTimeout(resolve, 30, value)).finally(() => console.log(`LOG ${value}`));
afterEach(() => console.log('LOG after'));
test('is awaited all the same', () => {
  expect(later('one')).resolves.toBe('two');
  console.log('LOG returned');
});
test('next', () => console.log('LOG next'));
