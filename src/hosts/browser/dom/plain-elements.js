'use strict';
// The classes of the elements that only reflect attributes. Any export is there to be found.

require('./index.js');
const { plainClass } = require('./html-element.js');

module.exports = new Proxy({}, { get: (_, name) => plainClass(String(name)) });
