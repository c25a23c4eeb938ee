import { describe, it, test } from 'node:test';

describe('plans', { only: true }, () => {
  it('counts', async (t) => {
    t.plan(2);
    t.assert.ok(await Promise.resolve(true));
    await t.assert.rejects(Promise.reject(new Error('x')));
    console.log('LOG counted');
  });
  it('is to do', { todo: true }, () => {
    console.log('LOG todo runs');
    throw new Error('not yet');
  });
  it('skips itself', (t) => {
    t.skip();
    console.log('LOG goes on');
  });
});
test('is not focused', () => console.log('LOG unfocused'));
