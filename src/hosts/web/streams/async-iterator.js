'use strict';
// What async iterators inherit from. It has a file to itself, because one that holds an async
// generator must be parsed for probes, which is slow.

module.exports = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);
