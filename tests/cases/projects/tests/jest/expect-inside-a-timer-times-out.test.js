afterEach(() => console.log('LOG after'));
test('the assertion throws before done', (done) => {
  setTimeout(() => {
    console.log('LOG checking');
    expect(1).toBe(2);
    done();
  }, 10);
  setTimeout(() => console.log('LOG still waiting'), 80);
}, 200);
test('next', () => {
  console.log('LOG next');
});
