import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

test('parent', async (t) => {
  t.before(() => console.log('LOG before'));
  t.beforeEach((t) => console.log(`LOG before ${t.name}`));
  t.afterEach((t) => console.log(`LOG after ${t.name}`));
  t.after(() => console.log('LOG after'));
  await t.test('first', () => console.log('LOG first'));
  t.test('second', async () => {
    await sleep(20);
    console.log('LOG second');
  });
  t.test('third', () => console.log('LOG third'));
  console.log('LOG parent returns');
});
test('sibling', () => console.log('LOG sibling'));
