'use strict';
// The iterator helpers of a readable stream. Those that return an iterable are wrapped in a stream.

const { AbortError, checkInteger, checkOptions, checkType, coded, outOfRange } = require('../errors/index.js');

/** The result of a callback that has nothing to add to the output. */
const NOTHING = Symbol('nothing');
const END = Symbol('end');

/** Somewhere for one side of a queue to wait until the other has moved. */
class Gate {
  /** @type {Function | undefined} */
  #open;

  passed() {
    return new Promise((resolve) => (this.#open = resolve));
  }

  open() {
    this.#open?.();
    this.#open = undefined;
  }
}

/** Runs a callback on up to `concurrency` chunks at once, and keeps the results in order. */
class Mapping {
  /** @type {any[]} */
  results = [];
  running = 0;
  isOver = false;
  hasResult = new Gate();
  hasRoom = new Gate();

  constructor(concurrency, capacity) {
    this.concurrency = concurrency;
    this.capacity = capacity;
  }

  get isFull() {
    return this.running >= this.concurrency || this.results.length >= this.capacity;
  }

  letMoreIn() {
    if (!this.isOver && !this.isFull) this.hasRoom.open();
  }

  async consume(stream, callback, signal) {
    try {
      for await (const chunk of stream) {
        if (this.isOver) return;
        throwIfAborted(signal);
        if (!this.#start(callback, chunk, signal)) continue;
        this.hasResult.open();
        if (!this.isOver && this.isFull) await this.hasRoom.passed();
      }
      this.results.push(END);
    } catch (error) {
      this.#track(Promise.reject(error));
    } finally {
      this.isOver = true;
      this.hasResult.open();
    }
  }

  #start(callback, chunk, signal) {
    try {
      const result = callback(chunk, { signal });
      if (result === NOTHING) return false;
      this.#track(Promise.resolve(result));
    } catch (error) {
      this.#track(Promise.reject(error));
    }
    return true;
  }

  #track(result) {
    const chunkMapped = () => {
      this.running--;
      this.letMoreIn();
    };
    this.running++;
    this.results.push(result);
    result.then(chunkMapped, () => {
      this.isOver = true;
      chunkMapped();
    });
  }
}

function map(stream, callback, options) {
  checkType(callback, 'fn', 'function');
  checkOptions(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  checkInteger(concurrency, 'options.concurrency', 1);
  const ahead = Math.floor(options?.highWaterMark ?? concurrency - 1);
  checkInteger(ahead, 'options.highWaterMark', 0);
  const mapping = new Mapping(concurrency, ahead + concurrency);
  const signal = require('../../web/abort/index.js').AbortSignal.any(options?.signal ? [options.signal] : []);
  return results(mapping, () => mapping.consume(stream, callback, signal), signal);
}

async function* results(mapping, start, signal) {
  start();
  try {
    for (;;) {
      if (mapping.results.length === 0) await mapping.hasResult.passed();
      const result = await mapping.results[0];
      if (result === END) return;
      throwIfAborted(signal);
      if (result !== NOTHING) yield result;
      mapping.results.shift();
      mapping.letMoreIn();
    }
  } finally {
    mapping.isOver = true;
    mapping.hasRoom.open();
  }
}

function filter(stream, test, options) {
  checkType(test, 'fn', 'function');
  return map(stream, async (chunk, extra) => ((await test(chunk, extra)) ? chunk : NOTHING), options);
}

function flatMap(stream, callback, options) {
  return flattened(map(stream, callback, options));
}

async function* flattened(lists) {
  for await (const chunks of lists) yield* chunks;
}

/** Checks the arguments of `drop` or `take` at once, which a generator would not. */
function counting(generate) {
  return (stream, given, options) => {
    checkOptions(options);
    const count = Number(given) || 0;
    if (count < 0) throw outOfRange('number', '>= 0', count);
    return generate(stream, count, options?.signal);
  };
}

const drop = counting(async function* drop(stream, count, signal) {
  let left = count;
  throwIfAborted(signal);
  for await (const chunk of stream) {
    throwIfAborted(signal);
    if (left-- <= 0) yield chunk;
  }
});

const take = counting(async function* take(stream, count, signal) {
  let left = count;
  throwIfAborted(signal);
  for await (const chunk of stream) {
    throwIfAborted(signal);
    if (left-- > 0) yield chunk;
    if (left <= 0) return;
  }
});

async function forEach(stream, callback, options) {
  checkType(callback, 'fn', 'function');
  const visit = async (chunk, extra) => {
    await callback(chunk, extra);
    return NOTHING;
  };
  for await (const nothing of map(stream, visit, options)) void nothing;
}

async function find(stream, test, options) {
  for await (const chunk of filter(stream, test, options)) return chunk;
}

async function some(stream, test, options) {
  for await (const chunk of filter(stream, test, options)) return chunk !== NOTHING;
  return false;
}

async function every(stream, test, options) {
  checkType(test, 'fn', 'function');
  return !(await some(stream, async (chunk, extra) => !(await test(chunk, extra)), options));
}

async function reduce(stream, reducer, ...rest) {
  checkType(reducer, 'reducer', 'function');
  checkOptions(rest[1]);
  const signal = rest[1]?.signal;
  if (signal?.aborted) {
    const error = new AbortError(signal);
    await require('./promises.js').finished(stream.once('error', () => {}).destroy(error));
    throw error;
  }
  let total = rest.length > 0 ? rest[0] : NOTHING;
  for await (const chunk of stream) {
    throwIfAborted(signal);
    total = total === NOTHING ? chunk : await reducer(total, chunk, { signal });
  }
  if (total !== NOTHING) return total;
  throw coded(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
}

async function toArray(stream, options) {
  checkOptions(options);
  const chunks = [];
  for await (const chunk of stream) {
    throwIfAborted(options?.signal);
    chunks.push(chunk);
  }
  return chunks;
}

function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(signal);
}

module.exports = { drop, every, filter, find, flatMap, forEach, map, reduce, some, take, toArray };
