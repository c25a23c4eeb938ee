const later = (value) => new Promise((resolve) => setTimeout(resolve, 20, value));

afterEach(() => console.log(`LOG after ${expect.getState().currentTestName}`));
test('forEach does not wait', () => {
  [1, 2].forEach(async (id) => {
    console.log(`LOG got ${await later(id)}`);
    expect(id).toBe(1);
  });
});
test('returns a value', () => 42);
test('innocent', async () => {
  await later().then(later).then(later);
  console.log('LOG innocent ends');
});
