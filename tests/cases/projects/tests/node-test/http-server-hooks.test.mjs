import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, before, suite, test } from 'node:test';

suite('api', async () => {
  const server = createServer((request, response) => response.end(request.url));
  before(() => once(server.listen(0), 'listening'));
  after(() => new Promise((resolve) => server.close(resolve)).then(() => console.log('LOG closed')));
  for (const path of await Promise.resolve(['/a', '/b'])) {
    test(path, async (t) => {
      const text = await (await fetch(`http://localhost:${server.address().port}${path}`)).text();
      assert.equal(text, path);
      console.log(`LOG ${t.fullName}`);
    });
  }
});
test('last', () => console.log('LOG last'));
