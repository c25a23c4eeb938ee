'use strict';
// Writes an iterable to a stream, as fast as the stream takes it.

const errors = require('./errors.js');
const { finished } = require('./finished.js');

async function pump(chunks, destination, ends, done) {
  let failure;
  let waiting;
  const wake = (error) => {
    failure ||= error;
    if (failure) waiting?.reject(failure);
    else waiting?.resolve();
    waiting = undefined;
  };
  const room = () => (failure ? Promise.reject(failure) : (waiting = Promise.withResolvers()).promise);
  destination.on('drain', wake);
  const stopWatching = finished(destination, { readable: false }, wake);
  try {
    if (destination.writableNeedDrain) await room();
    for await (const chunk of chunks) if (!destination.write(chunk)) await room();
    if (ends) {
      destination.end();
      await room();
    }
    done();
  } catch (error) {
    done(errors.both(failure, error));
  }
  stopWatching();
  destination.removeListener('drain', wake);
}

module.exports = { pump };
