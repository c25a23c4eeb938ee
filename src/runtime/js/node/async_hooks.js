'use strict';
// `node:async_hooks`.

const { lacking } = require('../web/platform.js');

module.exports = lacking(
  { ...require('./async-context.js') },
  'async_hooks',
  'createHook executionAsyncId executionAsyncResource triggerAsyncId',
);
