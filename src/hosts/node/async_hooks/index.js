'use strict';
// `node:async_hooks`.

const { lacking } = require('../../web/globals/platform.js');

module.exports = lacking(
  { ...require('./context.js') },
  'async_hooks',
  'createHook executionAsyncId executionAsyncResource triggerAsyncId',
);
