const http = require('node:http');

let server, base;
beforeAll((done) => {
  server = http.createServer((request, response) => {
    console.log(`LOG ${request.method} ${request.url}`);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ items: [{ id: 1, tags: ['a'] }], next: null }));
  });
  server.listen(0, () => {
    base = `http://127.0.0.1:${server.address().port}`;
    done();
  });
});
afterAll((done) => {
  server.close(done);
});
test('lists', async () => {
  const response = await fetch(`${base}/items`);
  await expect(response.json()).resolves.toMatchObject({ items: [{ tags: expect.arrayContaining(['a']) }] });
  console.log(`LOG ${response.status}`);
});
test('with a mocked fetch', async () => {
  global.fetch = jest.fn(() => Promise.resolve({ json: () => Promise.resolve({ ok: true }) }));
  expect(await (await fetch('/x', { method: 'POST' })).json()).toStrictEqual({ ok: true });
  expect(fetch).toHaveBeenNthCalledWith(1, expect.stringContaining('/x'), expect.anything());
  console.log(`LOG ${fetch.mock.results[0].type}`);
});
