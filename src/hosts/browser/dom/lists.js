'use strict';
// NodeList and HTMLCollection.

const { defineInterface, showAs } = require('../../web/globals/platform.js');
const { changes } = require('./tree.js');
const { wrap } = require('./wrappers.js');

const LENGTH = Symbol('length');

class NodeList {}

class HTMLCollection {
  /** @returns {number} */
  get length() {
    return this[LENGTH];
  }

  item(index) {
    return this[index] ?? null;
  }

  namedItem(name) {
    return (
      Array.prototype.find.call(this, (element) => element.id === name || element.getAttribute('name') === name) ?? null
    );
  }
}

// `for...in` lists these after the items, in this order.
const { entries, forEach, keys, values } = Array.prototype;
Object.assign(NodeList.prototype, { entries, keys, values, forEach, [Symbol.iterator]: values });
Object.defineProperty(NodeList.prototype, 'length', {
  get() {
    return this[LENGTH];
  },
  configurable: true,
});
Object.assign(NodeList.prototype, { item: HTMLCollection.prototype.item });
Object.assign(HTMLCollection.prototype, { [Symbol.iterator]: values });
for (const Class of [NodeList, HTMLCollection]) {
  defineInterface(Class);
  showAs(Class, (list) => [...list]);
}

/** @param {object[]} nodes */
function staticList(nodes) {
  return Object.defineProperty(Object.assign(new NodeList(), nodes), LENGTH, { value: nodes.length });
}

/**
 * A list that always shows the tree as it is now.
 * @param {typeof NodeList | typeof HTMLCollection} Kind
 * @param {() => { length: number, at(index: number): number | undefined }} look
 * @returns {any}
 */
function liveList(Kind, look) {
  let handles;
  let seenAt = -1;
  const now = () => {
    if (seenAt !== changes.count) [handles, seenAt] = [look(), changes.count];
    return handles;
  };
  const itemAt = (key) =>
    typeof key === 'string' && /^\d+$/.test(key) ? (wrap(now().at(Number(key))) ?? undefined) : undefined;
  return new Proxy(new Kind(), {
    get(base, key, list) {
      if (key === 'length') return now().length;
      if (key in base) return base[key];
      const isName = base instanceof HTMLCollection && typeof key === 'string' && !/^\d+$/.test(key);
      return isName ? (list.namedItem(key) ?? undefined) : itemAt(key);
    },
    has: (base, key) => key === 'length' || key in base || itemAt(key) !== undefined,
    ownKeys: () => Array.from({ length: now().length }, (_, index) => `${index}`),
    getOwnPropertyDescriptor: (_, key) => itemAt(key) && { value: itemAt(key), enumerable: true, configurable: true },
  });
}

module.exports = { HTMLCollection, NodeList, liveList, staticList };
