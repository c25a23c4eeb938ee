'use strict';
// The `mock.timers` of node:test, which also reaches into `node:timers` and `node:timers/promises`.

const { AbortError, coded } = require('../../errors/index.js');
const { AbortController, AbortSignal } = require('../../../web/abort/index.js');
const EventEmitter = require('../../events/index.js');
const { replace } = require('../mocks/properties.js');
const { fakeDate, timerFunctions } = require('./apis.js');
const { FakeClock } = require('./clock.js');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait', 'AbortSignal.timeout'];

const invalidState = (message) => coded(Error, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

/** @param {(resolve: () => void) => any} set */
function promised(set, value, /** @type {any} */ { signal } = {}) {
  if (signal?.aborted) return Promise.reject(new AbortError(signal));
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = set(() => resolve(undefined));
  signal?.addEventListener('abort', () => {
    timer.close();
    reject(new AbortError(signal));
  });
  return promise.then(() => value);
}

async function* beats(fakes, delay, value, options) {
  const emitter = new EventEmitter();
  const ticks = EventEmitter.on(emitter, 'tick', options);
  const timer = fakes.setInterval(() => emitter.emit('tick'), delay);
  try {
    while (!(await ticks.next()).done) yield value;
  } finally {
    timer.close();
  }
}

/**
 * What each name in `apis` replaces, as rows of an object, a key and the fake.
 * @param {FakeClock} clock
 * @returns {Record<string, () => [object, string, unknown][]>}
 */
function replacements(clock) {
  const [timers, promises] = [require('../../timers/index.js'), require('../../timers/promises.js')];
  const fakes = timerFunctions(clock, false);
  const sleep = (delay, value, options) => promised((resolve) => fakes.setTimeout(resolve, delay), value, options);
  /** @returns {[object, string, unknown][]} */
  const family = (kind, promising) => [
    ...[globalThis, timers].flatMap((holder) =>
      ['set', 'clear'].map((verb) => /** @type {any} */ ([holder, verb + kind, fakes[verb + kind]])),
    ),
    [promises, `set${kind}`, promising],
  ];
  function timeout(delay) {
    const controller = new AbortController();
    fakes.setTimeout(() => controller.abort(), delay);
    return controller.signal;
  }
  return {
    setTimeout: () => family('Timeout', sleep),
    setInterval: () => family('Interval', (delay, value, options) => beats(fakes, delay, value, options)),
    setImmediate: () => family('Immediate', (value, options) => promised(fakes.setImmediate, value, options)),
    Date: () => [[globalThis, 'Date', fakeDate(() => clock.date)]],
    'scheduler.wait': () => [[promises.scheduler, 'wait', (delay, options) => sleep(delay, undefined, options)]],
    'AbortSignal.timeout': () => [[AbortSignal, 'timeout', timeout]],
  };
}

class MockTimers {
  /** @type {FakeClock | undefined} */
  #clock;
  /** @type {(() => void)[]} */
  #restorers = [];

  get #enabled() {
    if (this.#clock) return this.#clock;
    throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#clock) throw invalidState('MockTimers is already enabled!');
    const unknown = apis.find((api) => !APIS.includes(api));
    if (unknown)
      throw coded(
        TypeError,
        'ERR_INVALID_ARG_VALUE',
        `The property 'options.apis' option ${unknown} is not supported. Received '${unknown}'`,
      );
    this.#clock = new FakeClock({ epoch: Number(now) });
    const rows = replacements(this.#clock);
    this.#restorers = apis.flatMap((api) => rows[api]()).map((row) => replace(...row));
  }

  tick(ms = 1) {
    if (ms < 0)
      throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The argument 'time' ${ms}. Received 'positive integer'`);
    this.#enabled.advance('mock.timers.tick', (clock) => clock.jump(ms));
  }

  runAll() {
    this.#enabled.advance('mock.timers.runAll', (clock) => clock.jump(Math.max(0, (clock.lastDue ?? 0) - clock.now)));
  }

  /** Timers keep their dates, so this brings them nearer, but runs none. */
  setTime(date = 0) {
    this.#enabled.now = date - this.#enabled.epoch;
  }

  reset() {
    for (const restore of this.#restorers.splice(0).reverse()) restore();
    this.#clock?.remove();
    this.#clock = undefined;
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
