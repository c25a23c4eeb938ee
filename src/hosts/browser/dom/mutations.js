'use strict';
// MutationObserver. The first change queues one microtask, and later ones join its batch.

const { queueObservers } = require('host:browser');
const { callListener, note } = require('host:core');
const { defineInterface, failedTo } = require('../../web/globals/platform.js');
require('./index.js');
const { staticList } = require('./lists.js');
const { watchers } = require('./tree.js');
const { expectCallback, expectNode, lineage } = require('./wrappers.js');

/** @typedef {{ observer: MutationObserver, callback: Function, age: number, records: object[], nodes: Set<object>, removed: [object, Registration][] }} Watch */
/** @typedef {{ watch: Watch, options: Record<string, any> }} Registration */

const NEEDS = {
  attributeOldValue: 'attributes',
  attributeFilter: 'attributes',
  characterDataOldValue: 'characterData',
};

/** Those of each node, by observer. @type {WeakMap<object, Map<Watch, Registration>>} */
const registrations = new WeakMap();
/**
 * Removed nodes stay under the eye of those who watched their ancestors, until that observer's next batch.
 * @type {WeakMap<object, Set<Registration>>}
 */
const transients = new WeakMap();
/** @type {Set<Watch>} */
const pending = new Set();
let isQueued = false;
let created = 0;

class MutationRecord {
  constructor(type, target, details) {
    const { addedNodes = [], removedNodes = [], ...others } = details;
    const blanks = {
      previousSibling: null,
      nextSibling: null,
      attributeName: null,
      attributeNamespace: null,
      oldValue: null,
    };
    Object.assign(
      this,
      { type, target, addedNodes: staticList(addedNodes), removedNodes: staticList(removedNodes) },
      blanks,
      others,
    );
  }
}

class MutationObserver {
  /** @type {Watch} */
  #watch;

  /** @param {Function} callback */
  constructor(callback) {
    expectCallback('MutationObserver', callback);
    this.#watch = { observer: this, callback, age: created++, records: [], nodes: new Set(), removed: [] };
  }

  /** @param {Record<string, any>} given */
  observe(node, given = {}) {
    expectNode(node, 'MutationObserver', 'observe');
    const options = { ...given };
    options.attributes ??= given.attributeOldValue !== undefined || given.attributeFilter !== undefined;
    options.characterData ??= given.characterDataOldValue !== undefined;
    if (!options.childList && !options.attributes && !options.characterData) {
      const problem =
        "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.";
      throw new TypeError(`${failedTo('MutationObserver', 'observe')} ${problem}`);
    }
    for (const [option, needed] of Object.entries(NEEDS)) {
      if (!options[option] || options[needed]) continue;
      const problem = `The options object may only set '${option}' to true when '${needed}' is true or not present.`;
      throw new TypeError(`${failedTo('MutationObserver', 'observe')} ${problem}`);
    }
    const replaced = registrations.get(node)?.get(this.#watch);
    if (replaced) for (const [removed] of this.#watch.removed) transients.get(removed)?.delete(replaced);
    registrations.set(node, (registrations.get(node) ?? new Map()).set(this.#watch, { watch: this.#watch, options }));
    this.#watch.nodes.add(node);
    watchers.record = record;
  }

  disconnect() {
    for (const node of this.#watch.nodes) registrations.get(node)?.delete(this.#watch);
    this.#watch.nodes.clear();
    letGoOfRemoved(this.#watch);
    this.takeRecords();
  }

  takeRecords() {
    return this.#watch.records.splice(0);
  }
}

defineInterface(MutationRecord);
defineInterface(MutationObserver);

function record(type, target, details) {
  /** Whether each interested observer wants the old value. @type {Map<Watch, boolean>} */
  const interested = new Map();
  const deep = [];
  for (const node of lineage(target)) {
    for (const registration of [...(registrations.get(node)?.values() ?? []), ...(transients.get(node) ?? [])]) {
      const { watch, options } = registration;
      if (options.subtree) deep.push(registration);
      if (!options[type] || (node !== target && !options.subtree)) continue;
      if (type === 'attributes' && options.attributeFilter?.includes(details.attributeName) === false) continue;
      const wantsOld = type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
      interested.set(watch, Boolean(interested.get(watch) || wantsOld));
    }
  }
  for (const [watch, wantsOld] of interested) {
    watch.records.push(new MutationRecord(type, target, wantsOld ? details : { ...details, oldValue: null }));
    enqueue(watch);
  }
  for (const registration of deep) {
    for (const node of details.removedNodes ?? []) {
      transients.set(node, (transients.get(node) ?? new Set()).add(registration));
      registration.watch.removed.push([node, registration]);
      enqueue(registration.watch);
    }
  }
}

/** @param {Watch} watch */
function letGoOfRemoved(watch) {
  for (const [node, registration] of watch.removed.splice(0)) transients.get(node)?.delete(registration);
}

/** @param {Watch} watch */
function enqueue(watch) {
  pending.add(watch);
  if (!isQueued) queueObservers(() => notify(), watch.callback);
  isQueued = true;
}

function notify() {
  const watches = [...pending].sort((a, b) => a.age - b.age);
  pending.clear();
  isQueued = false;
  const idle = watches.filter(({ records }) => records.length === 0);
  for (const watch of watches) {
    const { observer, callback, records } = watch;
    // Firefox leaves one that had nothing to hear as this round began for the next.
    if (records.length > 0 && idle.includes(watch)) note('BrowsersDiffer', 'MutationObserver');
    letGoOfRemoved(watch);
    if (records.length > 0) callListener(callback, observer, records.splice(0), observer);
  }
}

module.exports = { MutationObserver, MutationRecord, WebKitMutationObserver: MutationObserver };
