const fs = require('fs/promises');
const { once } = require('events');
const { Readable } = require('stream');

jest.useFakeTimers();
jest.setTimeout(500);
test('real I/O goes on', async () => {
  const timer = jest.fn();
  setTimeout(timer, 0);
  expect(await fs.readFile(__filename, 'utf8')).toContain('real I/O');
  const stream = Readable.from(['a', 'b']).on('data', (part) => console.log(`LOG ${part}`));
  await once(stream, 'end');
  console.log(`LOG timer ran ${timer.mock.calls.length} times in ${process.env.NODE_ENV}`);
});
test('the timer is still there in the next test', () => {
  const signal = AbortSignal.timeout(10);
  jest.advanceTimersByTime(20);
  console.log(`LOG aborted ${signal.aborted}, now ${jest.now() === Date.now()}`);
});
