'use strict';
// vitest's `vi`, and what its `expect` has beyond jest's.

const { clearInterval, clearTimeout, setInterval, setTimeout } = require('host:originals');
const { lacking } = require('../../../web/globals/platform.js');
const { mockFunctions } = require('../mocks/functions.js');
const { replace } = require('../mocks/properties.js');
const { isThenable, runningTest } = require('../runner/index.js');
const { timerControls } = require('../timers/controls.js');
const { poll } = require('../timers/poll.js');

const DEFAULTS = { testTimeout: 5000, hookTimeout: 10_000, maxConcurrency: 5 };
const settings = { ...DEFAULTS };

const timers = timerControls({
  owner: 'vi',
  requeuesIntervals: false,
  withoutClock() {
    throw new Error('Timers are not mocked. Try calling "vi.useFakeTimers()" first.');
  },
});

/** @type {Record<'globals' | 'envs' | 'date', (() => void)[]>} What undoes each stub, the newest first. */
const stubs = { globals: [], envs: [], date: [] };

const chained =
  (action) =>
  (...values) => {
    action(...values);
    return vi;
  };

const unstub = (kind) => stubs[kind].splice(0).forEach((restore) => restore());

/**
 * Checks on real time, and moves a fake clock on by the interval at each check.
 * @param {(result: unknown) => boolean} isEnough
 * @param {boolean} triesAgain after an error
 */
const waiter = (name, isEnough, triesAgain) =>
  function (callback, /** @type {any} */ options = {}) {
    const { interval = 50, timeout = 1000 } =
      typeof options === 'number' ? { timeout: options, interval: 50 } : options;
    const { promise, resolve, reject } = Promise.withResolvers();
    let [lastError, isChecking, isOver, limit, ticker] = /** @type {any[]} */ ([]);
    const end = (settle, outcome) => {
      isOver = true;
      clearTimeout(limit);
      clearInterval(ticker);
      settle(outcome);
    };
    const passed = (result) => {
      isChecking = false;
      if (isEnough(result)) end(resolve, result);
    };
    const failed = (error) => {
      [isChecking, lastError] = [false, error];
      if (!triesAgain) end(reject, error);
    };
    function checkAgain() {
      if (timers.clock) timers.clock.advance(`vi.${name}`, (clock) => clock.by(interval));
      if (isChecking) return;
      try {
        const result = callback();
        isChecking = isThenable(result);
        if (isChecking) result.then(passed, failed);
        else passed(result);
      } catch (error) {
        failed(error);
      }
    }
    checkAgain();
    if (isOver) return promise;
    limit = setTimeout(function giveUp() {
      end(reject, lastError ?? new Error(`Timed out in ${name}!`));
    }, timeout);
    ticker = setInterval(checkAgain, interval);
    return promise;
  };

const vi = {
  ...mockFunctions({
    owner: () => vi,
    name: 'spy',
    keepsImplementation: true,
    restoresFunctions: true,
    watchesPromises: true,
  }),
  ...Object.fromEntries(
    Object.entries(timers.methods).map(([name, method]) => [
      name,
      /^(advance|run|clear).*(?<!Async)$/.test(name) ? chained(method) : method,
    ]),
  ),
  useFakeTimers: chained((/** @type {any} */ config = {}) => {
    if (timers.clock) return;
    const { advanceTimeDelta = 20, loopLimit = 10_000, now, shouldAdvanceTime, toFake } = config;
    const apis = toFake ?? timers.apis.filter((api) => api !== 'nextTick' && api !== 'queueMicrotask');
    timers.install({ apis, now, limit: loopLimit, followsEvery: shouldAdvanceTime && advanceTimeDelta });
  }),
  useRealTimers: chained(() => {
    timers.remove();
    unstub('date');
  }),
  isFakeTimers: () => Boolean(timers.clock),
  /** Without fake timers, this stops only `Date`. */
  setSystemTime: chained((time) => {
    if (timers.clock) return timers.methods.setSystemTime(time);
    const ms = new Date(time).getTime();
    stubs.date.unshift(
      replace(
        globalThis,
        'Date',
        require('../timers/apis.js').fakeDate(() => ms),
      ),
    );
  }),
  getMockedSystemTime: () => (timers.clock || stubs.date.length > 0 ? new Date() : null),
  waitFor: waiter('waitFor', () => true, true),
  waitUntil: waiter('waitUntil', Boolean, false),
  stubGlobal: chained((name, value) => stubs.globals.unshift(replace(globalThis, name, value))),
  stubEnv: chained((name, value) => stubs.envs.unshift(replace(globalThis.process.env, name, value))),
  unstubAllGlobals: chained(() => unstub('globals')),
  unstubAllEnvs: chained(() => unstub('envs')),
  setConfig: (config) => void Object.assign(settings, config),
  resetConfig: () => void Object.assign(settings, DEFAULTS),
  hoisted: (make) => make(),
};

lacking(
  vi,
  'vi',
  `mock doMock unmock doUnmock mockObject importActual importMock resetModules dynamicImportSettled
  advanceTimersToNextFrame`,
);

function extendExpect(expect) {
  /** An object whose every matcher is handed to `run`, as a function of the value. */
  const indirectly = (run, path = []) =>
    new Proxy(
      {},
      {
        get: (_, key) =>
          ['not', 'resolves', 'rejects'].includes(String(key))
            ? indirectly(run, [...path, key])
            : (...values) =>
                run((value) => path.reduce((matchers, step) => matchers[step], expect(value))[key](...values)),
      },
    );
  return Object.assign(expect, {
    soft: (value) =>
      indirectly((check) => {
        const test = runningTest();
        try {
          return check(value)?.catch((error) => test?.fail(error));
        } catch (error) {
          test?.fail(error);
        }
      }),
    poll: (read, options) => indirectly((check) => poll(read, check, options)),
    unreachable(message = '') {
      throw new Error(`expected ${message ? `"${message}" ` : ''}not to be reached`);
    },
    fail(message = 'expect.fail()') {
      throw new Error(message);
    },
  });
}

module.exports = { extendExpect, settings, vi };
