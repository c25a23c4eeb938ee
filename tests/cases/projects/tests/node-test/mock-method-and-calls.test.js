const assert = require('node:assert');
const { describe, it, mock, afterEach } = require('node:test');

const gateway = { charge: async (amount) => `real ${amount}` };

describe('checkout', () => {
  afterEach(() => mock.reset());
  it('retries once', async () => {
    const charge = mock.method(gateway, 'charge', async (amount) => `fake ${amount}`);
    charge.mock.mockImplementationOnce(() => Promise.reject(new Error('busy')));
    console.log(`LOG ${await gateway.charge(5).catch(() => gateway.charge(5))}`);
    assert.strictEqual(charge.mock.callCount(), 2);
    assert.deepStrictEqual(charge.mock.calls[1].arguments, [5]);
  });
  it('is real again', async (t) => {
    const once = t.mock.fn(() => 'original', () => 'mocked', { times: 1 });
    console.log(`LOG ${await gateway.charge(1)} ${once()} ${once()}`);
  });
});
