'use strict';
// jest's globals, which are also `@jest/globals`.

const { unsupported } = require('host:core');
const { format } = require('host:inspect');
const { pendingFile } = require('host:testing');
const { lacking } = require('../../../web/globals/platform.js');
const { makeExpect } = require('../expect/index.js');
const { mockFunctions } = require('../mocks/functions.js');
const { hasNothingToRun } = require('../runner/focus.js');
const { Runner, inheritedHooks, isThenable } = require('../runner/index.js');
const { catchUp, start } = require('../runner/steps.js');
const { owner, root } = require('../runner/task.js');
const { timerControls } = require('../timers/controls.js');
const { collectInto, declarer, hooks, prepareProcess } = require('./declare.js');

const { console, process } = /** @type {any} */ (globalThis);
const MAX_CONCURRENCY = 5;
const BEFORE_THE_RUN = 14;

let defaultTimeout = 5000;

/** @type {Map<Promise<unknown>, { reason: unknown, task: import('../runner/task.js').Task }>} */
const rejections = new Map();

/** @type {import('../runner/index.js').Style} */
const style = {
  gaps: {
    enterSuite: 7,
    enterTest: 35,
    afterSetUp: 0,
    afterHook: 21,
    beforeBody: 0,
    afterBody: 20,
    afterPromise: 0,
    leaveTest: 11,
    leaveSuite: 9,
  },
  pressesOn: true,
  retriesLast: true,
  isSkipped: hasNothingToRun,
  timeout: (task, isHook) => (isHook ? undefined : task.options.timeout) ?? defaultTimeout,
  eachHooks: (test, kind) => (test.options.concurrent ? [] : inheritedHooks(test, kind)),

  invoke(task, fn, isHook) {
    task.context ??= {};
    if (fn.length > 0) return untilDone(fn, task.context);
    const result = fn.call(task.context);
    if (isHook || result === undefined || isThenable(result)) return result;
    throw new Error('a test may return only a promise or undefined');
  },

  /** A suite's concurrent tests all run where the first of them stands. */
  batches({ children }) {
    const together = children.filter((task) => task.options.concurrent);
    const alone = (task) => (task.options.concurrent ? [] : [{ tasks: [task], limit: 1 }]);
    return children.flatMap((task) =>
      task === together[0] ? [{ tasks: together, limit: MAX_CONCURRENCY }] : alone(task),
    );
  },

  // eslint-disable-next-line require-yield -- it has nothing to wait for
  *finish(test) {
    blameRejections((task) => task === test);
  },
};

function untilDone(fn, self) {
  const { promise, resolve, reject } = Promise.withResolvers();
  let outcome;
  let hasReturned = false;
  const settle = () => {
    if (returned !== undefined) reject(new Error('a test cannot both take `done` and return something'));
    else if (outcome.reason) reject(outcome.reason);
    else resolve(undefined);
  };
  const returned = fn.call(self, function done(reason) {
    if (outcome) throw new Error('done() was called more than once');
    outcome = { reason };
    if (hasReturned) settle();
  });
  hasReturned = true;
  if (outcome) settle();
  return promise;
}

/** A rejection is forgiven if Node hears of its handler before its test is over. */
function blameRejections(isDue) {
  for (const [promise, { reason, task }] of rejections) {
    if (isDue(task) && rejections.delete(promise)) task.fail(reason);
  }
}

const LISTENERS = {
  uncaughtException: (error) => (owner() ?? root).fail(error),
  unhandledRejection: (reason, promise) => rejections.set(promise, { reason, task: owner() ?? root }),
  rejectionHandled: (promise) => rejections.delete(promise),
};

function* runFile() {
  yield BEFORE_THE_RUN;
  yield catchUp;
  const file = pendingFile();
  if (file) yield (resume) => file.then(resume, () => {});
  // A test's `process` is a copy, so its own listeners for these never hear anything.
  const { emit } = process;
  for (const [event, listener] of Object.entries(LISTENERS)) process.on(event, listener);
  process.emit = (event, ...values) =>
    Object.hasOwn(LISTENERS, event) ? LISTENERS[event](...values) : emit.call(process, event, ...values);
  if (root.tests().length === 0) root.fail(new Error('the file has no tests'));
  yield* new Runner(style).run(root);
  yield catchUp;
  blameRejections(() => true);
  delete process.emit;
  for (const event of Object.keys(LISTENERS)) process.removeAllListeners(event);
  closeConsole();
}

function closeConsole() {
  for (const method of ['log', 'info', 'debug', 'warn', 'error']) {
    console[method] = (...values) => {
      const error = new Error(`Cannot log after tests are done. It tried to log "${format(undefined, ...values)}".`);
      root.fail(error);
    };
  }
}

/** @param {import('../runner/task.js').Task} suite */
function collect(suite) {
  const outer = collectInto(suite);
  try {
    if (isThenable(suite.fn?.())) throw new Error('describe cannot return a promise: declare tests synchronously');
  } finally {
    collectInto(outer);
  }
}

const MODIFIERS = { skip: { skip: true }, only: { only: true } };
const describe = declarer('suite', MODIFIERS, collect);
const test = declarer('test', {
  ...MODIFIERS,
  todo: { todo: true },
  failing: { fails: true },
  concurrent: { concurrent: true },
});

const timers = timerControls({
  owner: 'jest',
  requeuesIntervals: true,
  withoutClock: () => console.warn('A function to advance timers was called, but the timers are not fake.'),
});

const jest = {
  ...mockFunctions({ owner: () => jest, name: 'jest.fn()' }),
  ...timers.methods,
  useFakeTimers(/** @type {any} */ config = {}) {
    if (config === 'legacy' || config.legacyFakeTimers) unsupported("jest's legacy fake timers");
    const { advanceTimers, doNotFake = [], now, timerLimit = 100_000 } = config;
    const apis = timers.apis.filter((api) => !doNotFake.includes(api));
    timers.install({ apis, now, limit: timerLimit, followsEvery: advanceTimers === true ? 20 : advanceTimers });
    return jest;
  },
  useRealTimers() {
    timers.remove();
    return jest;
  },
  /** No module is mocked, so this is `require`. */
  requireActual: (id) => /** @type {any} */ (globalThis).require(id),
  now: () => globalThis.Date.now(),
  setTimeout(ms) {
    defaultTimeout = ms;
    return jest;
  },
  retryTimes(count, { retryImmediately = false } = {}) {
    root.options.retry = count;
    style.retriesLast = !retryImmediately;
    return jest;
  },
};

lacking(
  jest,
  'jest',
  `mock doMock unmock dontMock deepUnmock setMock unstable_mockModule createMockFromModule requireMock
  resetModules isolateModules isolateModulesAsync enableAutomock disableAutomock onGenerateMock getSeed
  runAllImmediates setTimerTickMode advanceTimersToNextFrame`,
);

prepareProcess();
process.env.JEST_WORKER_ID ??= '1';
start(runFile());

module.exports = {
  ...hooks,
  describe,
  expect: makeExpect({ settlingTakes: 0 }),
  fdescribe: describe.only,
  fit: test.only,
  it: test,
  jest,
  test,
  xdescribe: describe.skip,
  xit: test.skip,
  xtest: test.skip,
};
