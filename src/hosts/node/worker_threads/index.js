'use strict';
// `node:worker_threads`: its ports. There is only the main thread.

module.exports = {
  ...require('../../web/ports/index.js'),
  isInternalThread: false,
  isMainThread: true,
  // Only a message to a worker could tell.
  markAsUncloneable() {},
  parentPort: null,
  threadId: 0,
  workerData: null,
};
