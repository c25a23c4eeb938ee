'use strict';
// `node:async_hooks`.

module.exports = { ...require('./context.js') };
