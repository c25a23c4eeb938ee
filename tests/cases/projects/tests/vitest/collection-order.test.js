import { beforeAll, describe, it } from 'vitest';

describe('outer', async () => {
  console.log('LOG outer');
  const cases = await Promise.resolve(['a', 'b']);
  describe('inner', () => {
    console.log('LOG inner');
    it.for(cases)('runs %s', (name, { task }) => console.log(`LOG ${name} in ${task.name}`));
  });
  console.log('LOG outer ends');
});
describe.skip('skipped', () => {
  console.log('LOG skipped body');
  beforeAll(() => console.log('LOG never'));
  it('never', () => {});
});
await new Promise((resolve) => setTimeout(resolve, 10));
it.skipIf(true)('left out', () => console.log('LOG never'));
it('skips itself', ({ skip }) => {
  console.log('LOG skipping');
  skip();
  console.log('LOG never');
});
console.log('LOG file');
