'use strict';
// `Stream.prototype.pipe`, for streams that only emit `data`, `end` and `close`.

const { Subscriptions } = require('../events/waiting.js');

function pipe(source, destination, options) {
  const subscriptions = new Subscriptions();
  let isFinished = false;

  function detach() {
    subscriptions.clear();
    for (const stream of [source, destination]) stream.removeListener('error', onError);
  }

  function finish(method) {
    if (isFinished) return;
    isFinished = true;
    destination[method]?.();
  }

  /** This listener alone must not make the error count as handled. */
  function onError(error) {
    detach();
    if (this.listenerCount('error') === 0) this.emit('error', error);
  }

  subscriptions.add(source, 'data', (chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  subscriptions.add(destination, 'drain', () => source.readable && source.resume?.());
  if (options?.end !== false && !destination._isStdio) {
    subscriptions.add(source, 'end', () => finish('end'));
    subscriptions.add(source, 'close', () => finish('destroy'));
  }
  for (const stream of [source, destination]) stream.prependListener('error', onError);
  for (const type of ['end', 'close']) subscriptions.add(source, type, detach);
  subscriptions.add(destination, 'close', detach);
  destination.emit('pipe', source);
  return destination;
}

module.exports = { pipe };
