'use strict';
// A file for mocha looks like one for jest, until it uses one of these.

const { unsupported } = require('host:core');

for (const name of ['after', 'before', 'context', 'specify']) {
  exports[name] = () => unsupported(`mocha's ${name}()`);
}
