describe.each([
  ['fifo', [1, 2]],
  ['lifo', [2, 1]],
])('%s queue', (mode, order) => {
  beforeAll(() => console.log(`LOG open ${mode}`));
  test.only.each`
    size | label
    ${1} | ${'one'}
    ${2} | ${'two'}
  `('takes $label', async ({ size }) => {
    await null;
    console.log(`LOG ${expect.getState().currentTestName}: ${order.slice(0, size)}`);
  });
  test('is not focused', () => console.log('LOG never'));
  test.todo('drains');
});
describe('other', () => {
  beforeAll(() => console.log('LOG never opened'));
  xit('skipped', () => {});
  it('not focused', () => {});
});
