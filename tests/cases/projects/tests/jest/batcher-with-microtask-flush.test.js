'use strict';
class Batcher {
  #queue = [];
  constructor(send) {
    this.send = send;
  }
  load(id) {
    return new Promise((resolve, reject) => {
      if (this.#queue.push({ id, resolve, reject }) === 1) Promise.resolve().then(() => process.nextTick(() => this.#flush()));
    });
  }
  async #flush() {
    const batch = this.#queue.splice(0);
    try {
      (await this.send(batch.map(({ id }) => id))).forEach((row, index) => batch[index].resolve(row));
    } catch (error) {
      batch.forEach(({ reject }) => reject(error));
    }
  }
}
class ApiError extends Error {
  constructor(status) {
    super(`HTTP ${status}`);
    this.status = status;
  }
}

describe('Batcher', () => {
  const send = jest.fn().mockName('send');
  beforeEach(() => send.mockReset());
  it('batches', () => {
    send.mockImplementation(async (ids) => ids.map((id) => ({ id, at: new Date(0), tags: new Set([id]) })));
    const batcher = new Batcher(send);
    return expect(Promise.all([batcher.load(1), batcher.load(2)])).resolves.toEqual([
      { id: 1, at: expect.any(Date), tags: new Set([1]), extra: undefined },
      expect.not.objectContaining({ id: 1 }),
    ]);
  });
  it('rejects all', async () => {
    send.mockRejectedValue(new ApiError(503));
    const batcher = new Batcher(send);
    const results = await Promise.allSettled([batcher.load(1), batcher.load(2)]);
    console.log(`LOG ${results.map(({ status }) => status)} after ${send.mock.calls.length} call with ${send.mock.lastCall}`);
    await expect(batcher.load(3)).rejects.toBeInstanceOf(ApiError);
    await expect(batcher.load(4)).rejects.toMatchObject({ status: 503, message: expect.stringMatching(/^HTTP/) });
    await expect(() => batcher.load(5)).rejects.toThrow(ApiError);
    await expect(batcher.load(6)).rejects.not.toThrow('404');
    console.log('LOG all rejected');
  });
});
