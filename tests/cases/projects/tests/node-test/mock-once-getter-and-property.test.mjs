import test, { mock, afterEach } from 'node:test';
import assert from 'node:assert';

afterEach(() => mock.reset());
test('fetches twice', async (t) => {
  const fake = t.mock.method(globalThis, 'fetch', async () => Response.json({ ok: true }));
  fake.mock.mockImplementationOnce(async () => new Response('no', { status: 503 }));
  for (let i = 0; i < 2; i++) console.log(`LOG ${(await fetch('http://api.test/x')).status}`);
  assert.deepStrictEqual(fake.mock.calls.map((c) => c.arguments), [['http://api.test/x'], ['http://api.test/x']]);
  t.diagnostic('two calls');
  console.log(`LOG ${t.fullName} ${fake.mock.calls[0].result instanceof Promise}`);
});
test('mocks a getter and a property', (t) => {
  const config = { retries: 3, get url() { return 'real'; } };
  t.mock.getter(config, 'url', () => 'fake');
  t.mock.property(config, 'retries', 0);
  console.log(`LOG ${config.url} ${config.retries}`);
});
