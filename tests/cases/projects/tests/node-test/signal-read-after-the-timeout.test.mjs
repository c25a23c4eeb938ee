import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
it('is too slow', { timeout: 30 }, async (t) => { t.after(() => console.log('LOG cleanup')); await sleep(120); console.log(`LOG still running, aborted ${t.signal.aborted}`); });
it('spies on the console', async (t) => {
  const error = t.mock.method(console, 'error', () => {});
  await Promise.reject(new Error('x')).catch(console.error);
  console.log(`LOG ${error.mock.calls[0].arguments[0].message}`);
});
