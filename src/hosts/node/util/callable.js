'use strict';

const { hide } = require('../../web/globals/platform.js');

/**
 * Makes a class usable in the old ways too: `Parent.call(this)` in a constructor function, and a
 * call without `new`. The class must have no constructor; `setUp` does that work.
 * @param {Function} Class
 * @param {(self: any, ...args: any[]) => void} setUp
 * @returns {any}
 */
function callable(Class, setUp) {
  /** @type {any} */
  const Constructor = function (...args) {
    const self = this instanceof Constructor ? this : Object.create(Class.prototype);
    setUp(self, ...args);
    return self;
  };
  Object.defineProperty(Constructor, 'name', { value: Class.name });
  Constructor.prototype = Class.prototype;
  // Programs mix these methods into their own objects with `Object.assign` and `for...in`.
  for (const name of Object.getOwnPropertyNames(Class.prototype)) {
    const isMethod = Object.getOwnPropertyDescriptor(Class.prototype, name)?.writable;
    if (isMethod) Object.defineProperty(Class.prototype, name, { enumerable: true });
  }
  hide(Class.prototype, 'constructor', Constructor);
  return Object.setPrototypeOf(Constructor, Object.getPrototypeOf(Class));
}

module.exports = { callable };
