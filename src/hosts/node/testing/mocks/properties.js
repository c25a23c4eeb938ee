'use strict';
// Replacing a property for a while.

/**
 * Returns what undoes it.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {unknown} value
 * @param {'value' | 'get' | 'set'} [part]
 */
function replace(object, key, value, part = 'value') {
  // Reading settles a global that is loaded on first use.
  if (part === 'value') void object[key];
  const own = Object.getOwnPropertyDescriptor(object, key);
  const found = descriptorOf(object, key);
  const kept = part === 'value' ? { writable: true } : { get: found?.get, set: found?.set };
  const configurable = own?.configurable ?? true;
  Object.defineProperty(object, key, { configurable, enumerable: found?.enumerable ?? true, ...kept, [part]: value });
  return () => void (own ? Object.defineProperty(object, key, own) : delete object[key]);
}

/** The property's own descriptor, or the one that it inherits. */
function descriptorOf(object, key) {
  for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, key);
    if (descriptor) return descriptor;
  }
}

/**
 * The method, getter or setter that a spy is to take the place of.
 * @param {'value' | 'get' | 'set'} part
 * @returns {Function}
 */
function functionAt(object, key, part) {
  const found = part === 'value' ? object[key] : descriptorOf(object, key)?.[part];
  if (typeof found === 'function') return found;
  throw new TypeError(`cannot spy on '${String(key)}': it is not a ${part === 'value' ? 'function' : `${part}ter`}`);
}

module.exports = { functionAt, replace };
