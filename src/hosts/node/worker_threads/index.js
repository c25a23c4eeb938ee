'use strict';
// `node:worker_threads`: its ports. There is only the main thread.

const { lacking } = require('../../web/globals/platform.js');

module.exports = lacking(
  {
    ...require('../../web/ports/index.js'),
    isInternalThread: false,
    isMainThread: true,
    parentPort: null,
    threadId: 0,
    workerData: null,
  },
  'worker_threads',
  'Worker getEnvironmentData markAsUncloneable markAsUntransferable moveMessagePortToContext postMessageToThread setEnvironmentData',
);
