import assert from 'node:assert/strict';
import { afterEach, beforeEach, describe, it, mock } from 'node:test';

async function retry(job) {
  for (let wait = 100; ; wait *= 2) {
    try {
      return await job();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}
describe('retry', () => {
  beforeEach(() => mock.timers.enable({ apis: ['setTimeout', 'Date'], now: new Date('2024-01-01') }));
  afterEach(() => mock.timers.reset());
  it('needs a flush between ticks', async () => {
    const job = mock.fn(async () => {
      if (job.mock.callCount() < 2) throw new Error('no');
      return 'yes';
    });
    const result = retry(job);
    for (const ms of [100, 100, 200]) {
      mock.timers.tick(ms);
      await new Promise(setImmediate);
      console.log(`LOG ${job.mock.callCount()} calls at ${new Date().getMilliseconds()}`);
    }
    assert.equal(await result, 'yes');
  });
  it('sets the time', () => {
    setTimeout(() => console.log('LOG fired'), 1000);
    mock.timers.setTime(Date.now() + 5000);
    console.log('LOG set');
    mock.timers.tick(0);
  });
});
