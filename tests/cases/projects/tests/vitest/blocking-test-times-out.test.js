import { expect, test } from 'vitest';

test('blocks', () => {
  const end = Date.now() + 80;
  while (Date.now() < end);
  console.log('LOG finished anyway');
}, 20);
test('counts', async () => {
  expect.assertions(2);
  await expect(Promise.resolve(3)).resolves.toBeOneOf([1, 3]);
  await expect(Promise.reject('plain')).rejects.toBe('plain');
  console.log(`LOG ${typeof __dirname} ${typeof require} ${import.meta.env.MODE}`);
});
