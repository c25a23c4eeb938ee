'use strict';
// Node's side of `host:embedder`. Each file is loaded only when a shared API asks for it.

module.exports = {
  checkListenerCount: (target, type, count) => require('./events/index.js').checkTarget(target, type, count),
  compressionStreams: () => require('./zlib/web.js'),
  deliveryFor: (ends, deliver, take) => require('./worker_threads/ports.js').deliveryFor(ends, deliver, take),
  errors: () => require('./errors/index.js'),
};
