import { after, test } from 'node:test';

after(() => console.log('LOG after'));
test('waits for a fake timer', { timeout: 100 }, async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  console.log('LOG waiting');
  await new Promise((resolve) => setTimeout(resolve, 10));
  console.log('LOG never');
});
test('next', () => console.log('LOG next'));
