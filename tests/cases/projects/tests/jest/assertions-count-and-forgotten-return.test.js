const fetchUser = (id) =>
  new Promise((resolve, reject) => setTimeout(() => (id ? resolve({ id }) : reject(new Error('no id'))), 10));

test('counts the assertion in the catch', async () => {
  expect.assertions(1);
  try {
    await fetchUser(0);
  } catch (error) {
    expect(error).toHaveProperty('message', 'no id');
    console.log('LOG caught');
  }
});
test('forgets to return', () => {
  expect.hasAssertions();
  fetchUser(1).then((user) => console.log(`LOG got ${user.id} during "${expect.getState().currentTestName}"`));
});
test('is slow', () => new Promise((resolve) => setTimeout(resolve, 60)).then(() => console.log('LOG slow')));
