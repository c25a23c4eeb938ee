'use strict';
// Our streams, sockets and servers keep other private fields than Node's.

const { note } = require('host:core');
const { INSPECT, hide } = require('../../web/globals/platform.js');

/** Makes logging an instance give a note. */
function noteWhenShown(Class) {
  hide(Class.prototype, INSPECT, function (depth) {
    if (depth >= 0) note('Simplified', `${this.constructor.name} { … }`);
    return this;
  });
}

module.exports = { noteWhenShown };
