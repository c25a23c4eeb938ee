import { beforeEach, expect, it } from 'vitest';

let events = [];
beforeEach(() => {
  console.log(`LOG reset ${events}`);
  events = [];
});
async function save(name) {
  for (const step of ['validate', 'write']) events.push(await `${name} ${step}`);
  process.nextTick(() => events.push(`${name} tick`));
}
it('a', () => void save('a'));
it('b', async () => {
  await new Promise(setImmediate);
  console.log(`LOG b sees ${events}`);
  expect(events).toEqual([]);
});
