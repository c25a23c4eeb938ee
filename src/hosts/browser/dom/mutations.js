'use strict';
// MutationObserver. The first change queues one microtask, and later ones join its batch.

const { queueObservers } = require('host:browser');
const { callListener } = require('host:core');
const { defineInterface, failedTo } = require('../../web/globals/platform.js');
require('./index.js');
const { staticList } = require('./lists.js');
const { watchers } = require('./tree.js');
const { expectCallback, expectNode, lineage } = require('./wrappers.js');

/** @typedef {{ observer: MutationObserver, callback: Function, age: number, records: object[], nodes: Set<object> }} Watch */

const NEEDS = {
  attributeOldValue: 'attributes',
  attributeFilter: 'attributes',
  characterDataOldValue: 'characterData',
};

/** The options of each observer of a node. @type {WeakMap<object, Map<Watch, Record<string, any>>>} */
const registrations = new WeakMap();
/** Removed nodes stay under the eye of those who watched their ancestors, until the next batch. */
let transients = new Map();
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
    this.#watch = { observer: this, callback, age: created++, records: [], nodes: new Set() };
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
    registrations.set(node, (registrations.get(node) ?? new Map()).set(this.#watch, options));
    this.#watch.nodes.add(node);
    watchers.record = record;
  }

  disconnect() {
    for (const node of this.#watch.nodes) registrations.get(node)?.delete(this.#watch);
    this.#watch.nodes.clear();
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
  const deepWatches = [];
  for (const node of lineage(target)) {
    for (const [watch, options] of [...(registrations.get(node) ?? []), ...(transients.get(node) ?? [])]) {
      if (options.subtree) deepWatches.push([watch, options]);
      if (!options[type] || (node !== target && !options.subtree) || watch.nodes.size === 0) continue;
      if (type === 'attributes' && options.attributeFilter?.includes(details.attributeName) === false) continue;
      const wantsOld = type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
      interested.set(watch, Boolean(interested.get(watch) || wantsOld));
    }
  }
  for (const [watch, wantsOld] of interested) {
    watch.records.push(new MutationRecord(type, target, wantsOld ? details : { ...details, oldValue: null }));
    enqueue(watch);
  }
  if (deepWatches.length === 0) return;
  for (const node of details.removedNodes ?? []) {
    transients.set(node, deepWatches);
    enqueue(deepWatches[0][0]);
  }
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
  [isQueued, transients] = [false, new Map()];
  for (const { observer, callback, records } of watches) {
    if (records.length > 0) callListener(callback, observer, records.splice(0), observer);
  }
}

module.exports = { MutationObserver, MutationRecord, WebKitMutationObserver: MutationObserver };
