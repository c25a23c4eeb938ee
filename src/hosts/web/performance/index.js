'use strict';
// Marks, measures and their observers. `performance.now` is native, and loads none of this.

const { backgroundTimer, callListener, now, unsupported } = require('host:core');
const { defineInterface, failedTo, isBrowser } = require('../globals/platform.js');

const FIELDS = ['name', 'entryType', 'startTime', 'duration', 'detail'];
const ENTRY_TYPES = isBrowser ? ['longtask', 'mark', 'measure'] : ['function', 'mark', 'measure'];

class PerformanceEntry {
  #fields;

  static {
    for (const field of FIELDS) {
      Object.defineProperty(PerformanceEntry.prototype, field, {
        get() {
          return this.#fields[field];
        },
        configurable: true,
      });
    }
  }

  /** @param {Record<string, unknown>} fields */
  constructor(fields) {
    this.#fields = fields;
  }

  toJSON() {
    return { ...this.#fields };
  }
}

class PerformanceMark extends PerformanceEntry {
  /** @param {{ startTime?: number, detail?: unknown }} [options] */
  constructor(name, options = undefined) {
    const { startTime = now(), detail = null } = options ?? {};
    super({ name: `${name}`, entryType: 'mark', startTime, duration: 0, detail });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceObserverEntryList {
  #entries;

  /** @param {any[]} entries */
  constructor(entries) {
    this.#entries = entries;
  }

  getEntries() {
    return this.#sorted(() => true);
  }

  getEntriesByType(type) {
    return this.#sorted((entry) => entry.entryType === type);
  }

  getEntriesByName(name, type = undefined) {
    return this.#sorted((entry) => entry.name === name && (!type || entry.entryType === type));
  }

  #sorted(isWanted) {
    return this.#entries.filter(isWanted).sort((a, b) => a.startTime - b.startTime);
  }
}

/** @type {any[]} */
let recorded = [];
/** @type {Map<PerformanceObserver, { types: string[], queue: any[], callback: Function }>} */
const observers = new Map();
let isDeliveryPending = false;

class PerformanceObserver {
  static supportedEntryTypes = ENTRY_TYPES;
  #callback;

  /** @param {Function} callback */
  constructor(callback) {
    this.#callback = callback;
  }

  /** @param {{ entryTypes?: string[], type?: string, buffered?: boolean }} options */
  observe({ entryTypes, type, buffered }) {
    const watch = observers.get(this) ?? { types: [], queue: [], callback: this.#callback };
    watch.types = entryTypes ?? [...watch.types, `${type}`];
    const unknown = watch.types.find((each) => !ENTRY_TYPES.includes(each));
    if (unknown) unsupported(`PerformanceObserver for "${unknown}"`);
    observers.set(this, watch);
    if (!buffered) return;
    for (const entry of recorded) if (entry.entryType === type) enqueue(watch, entry);
  }

  takeRecords() {
    return observers.get(this)?.queue.splice(0) ?? [];
  }

  disconnect() {
    observers.delete(this);
  }
}

defineInterface(PerformanceEntry, FIELDS);
for (const Class of [PerformanceMark, PerformanceMeasure, PerformanceObserver, PerformanceObserverEntryList]) {
  defineInterface(Class);
}

if (isBrowser) {
  require('host:embedder').watchLongTasks((startTime, duration) => {
    announce(new PerformanceEntry({ name: 'self', entryType: 'longtask', startTime, duration: Math.floor(duration) }));
  });
}

/** The methods of `performance`. */
const timeline = {
  mark: (name, options) => record(new PerformanceMark(name, options)),

  measure(name, startOrOptions, endMark) {
    const options =
      Object(startOrOptions) === startOrOptions ? startOrOptions : { start: startOrOptions, end: endMark };
    const { duration, detail = null } = options;
    const [start, end] = [timeOf(options.start), timeOf(options.end)];
    const endTime = end ?? (start !== undefined && duration !== undefined ? start + duration : now());
    const startTime = start ?? (duration === undefined ? 0 : endTime - duration);
    const fields = { name: `${name}`, entryType: 'measure', startTime, duration: endTime - startTime, detail };
    return record(new PerformanceMeasure(fields));
  },

  getEntries: () => everything().getEntries(),
  getEntriesByType: (type) => everything().getEntriesByType(type),
  getEntriesByName: (name, type) => everything().getEntriesByName(name, type),
  clearMarks: (name) => clear('mark', name),
  clearMeasures: (name) => clear('measure', name),
  /** The `fetch` of undici reports each request so. Like our own, it leaves no entry. */
  markResourceTiming() {},
};

const everything = () => new PerformanceObserverEntryList(recorded);

function clear(type, name) {
  recorded = recorded.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
}

/** @returns {number | undefined} */
function timeOf(markOrTime) {
  if (typeof markOrTime !== 'string') return markOrTime;
  const mark = recorded.findLast((entry) => entry.entryType === 'mark' && entry.name === markOrTime);
  if (mark) return mark.startTime;
  const message = isBrowser
    ? `${failedTo('Performance', 'measure')} The mark '${markOrTime}' does not exist.`
    : `The "${markOrTime}" performance mark has not been set`;
  throw new (require('../dom_exception/index.js').DOMException)(message, 'SyntaxError');
}

function record(entry) {
  recorded.push(entry);
  announce(entry);
  return entry;
}

function announce(entry) {
  for (const watch of observers.values()) if (watch.types.includes(entry.entryType)) enqueue(watch, entry);
}

function enqueue(watch, entry) {
  watch.queue.push(entry);
  if (isDeliveryPending) return;
  isDeliveryPending = true;
  if (isBrowser) backgroundTimer(notifyPerformanceObservers, 0);
  else require('host:originals').setImmediate(notifyPerformanceObservers);
}

function notifyPerformanceObservers() {
  isDeliveryPending = false;
  for (const [observer, { queue, callback }] of [...observers]) {
    if (queue.length > 0) callListener(callback, observer, new PerformanceObserverEntryList(queue.splice(0)), observer);
  }
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  announce,
  ...timeline,
};
