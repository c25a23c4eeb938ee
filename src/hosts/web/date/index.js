'use strict';
// `Date` on the virtual clock. Replacing `Date.now` alone would leave `new Date()` on the real one.

const { EngineDate, dateNow } = require('host:core');

/** @param {unknown[]} parts */
function Date(...parts) {
  if (!new.target) return new EngineDate(dateNow()).toString();
  return Reflect.construct(EngineDate, parts.length > 0 ? parts : [dateNow()], new.target);
}

const method = { writable: true, configurable: true };
Object.defineProperties(Date, {
  length: { value: 7 },
  prototype: { value: EngineDate.prototype, writable: false },
  now: { ...method, value: Object.defineProperty(dateNow, 'name', { value: 'now' }) },
  parse: { ...method, value: EngineDate.parse },
  UTC: { ...method, value: EngineDate.UTC },
});
Object.defineProperty(EngineDate.prototype, 'constructor', { ...method, value: Date });

module.exports = Date;
