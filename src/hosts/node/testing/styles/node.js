'use strict';
// `node:test`. Its tests start as they are declared, and may declare more as they run.

const { unsupported } = require('host:core');
const { hold, place } = require('host:io');
const { clearTimeout, setTimeout } = require('host:originals');
const { lacking } = require('../../../web/globals/platform.js');
const { MockTracker } = require('../mocks/tracker.js');
const { isLeftOut } = require('../runner/focus.js');
const { Runner, inheritedHooks, isThenable } = require('../runner/index.js');
const { Slots, catchUp, start } = require('../runner/steps.js');
const { asOwner, owner, root } = require('../runner/task.js');

/** @typedef {import('../runner/task.js').Task} Task */

const { process } = /** @type {any} */ (globalThis);
const BEFORE_THE_RUN = 8;
const HOOKS = /** @type {const} */ ({
  before: 'beforeAll',
  after: 'afterAll',
  beforeEach: 'beforeEach',
  afterEach: 'afterEach',
});

/** @type {WeakMap<Task, MockTracker>} */
const trackers = new WeakMap();

/** @type {import('../runner/index.js').Style} */
const style = {
  gaps: {
    enterSuite: 1,
    enterTest: 0,
    afterSetUp: 2,
    afterHook: 7,
    beforeBody: 0,
    afterBody: 4,
    afterPromise: -1,
    leaveTest: 2,
    leaveSuite: 10,
  },
  isSkipped: isLeftOut,
  timeout: (task, isHook) => (isHook ? Infinity : (task.inherited('timeout') ?? Infinity)),
  eachHooks: inheritedHooks,
  batches: (suite) => [{ tasks: suite.children, limit: concurrencyOf(suite) }],

  invoke(task, fn) {
    const context = contextOf(task);
    if (fn.length !== 2) return fn.call(context, context);
    const { promise, resolve, reject } = Promise.withResolvers();
    const result = fn.call(context, context, (error) => (error ? reject(error) : resolve(undefined)));
    if (!isThenable(result)) return promise;
    task.fail(new Error('passed a callback but also returned a Promise'));
    return result;
  },

  *finish(test) {
    yield* runner.hooks(test, test.hooks.afterAll);
    if (trackers.has(test) || test.subtests?.isBusy) yield catchUp;
    test.cancelChildren();
    trackers.get(test)?.reset();
    test.abort();
  },
};

const runner = new Runner(style);

function concurrencyOf(/** @type {Task} */ task) {
  const concurrency = task.inherited('concurrency');
  return concurrency === true ? Infinity : concurrency || 1;
}

/** @returns {any} */
const contextOf = (/** @type {Task} */ task) => (task.context ??= new TestContext(task));

class TestContext {
  #task;
  #assert;

  /** @param {Task} task */
  constructor(task) {
    this.#task = task;
    for (const name of Object.keys(HOOKS)) this[name] = (fn, options) => addHook(task, name, fn, options);
    if (task.options['plan']) this.plan(task.options['plan']);
  }

  get name() {
    return this.#task.name;
  }

  get fullName() {
    return this.#task.fullName;
  }

  get filePath() {
    return process.argv[1];
  }

  get signal() {
    return this.#task.signal;
  }

  get passed() {
    return this.#task.hasRunBody && !this.#task.hasFailed;
  }

  get error() {
    const [cause] = /** @type {any[]} */ (this.#task.errors);
    return this.#task.hasFailed ? new Error(cause?.message ?? cause, { cause }) : null;
  }

  get mock() {
    if (!trackers.has(this.#task)) trackers.set(this.#task, new MockTracker());
    return trackers.get(this.#task);
  }

  /** `node:assert`, with each call counted for the plan. */
  get assert() {
    const assert = require('../../assert/index.js');
    const counted =
      (name) =>
      (...values) => {
        this.#task.assertions++;
        return assert[name](...values);
      };
    const names = Object.keys(assert).filter((name) => /^[a-z]/.test(name) && name !== 'strict');
    return (this.#assert ??= lacking(
      Object.fromEntries(names.map((name) => [name, counted(name)])),
      't.assert',
      'snapshot fileSnapshot',
    ));
  }

  test(...values) {
    this.#task.assertions++;
    return declare('test', this.#task, values);
  }

  plan(count, /** @type {any} */ options = {}) {
    if (options.wait) unsupported('the wait option of t.plan');
    this.#task.checks.push((test) => {
      if (test.hasFailed || test.assertions === count) return;
      test.fail(new Error(`plan expected ${count} assertions but received ${test.assertions}`));
    });
  }

  skip() {
    this.#task.options.skip = true;
  }

  todo() {
    this.#task.options.todo = true;
  }

  diagnostic(message) {
    require('host:core').print('stdout', `ℹ ${message}\n`);
  }

  runOnly() {}

  waitFor(condition, options) {
    return require('../timers/poll.js').poll(condition, (result) => result, options);
  }
}

/** The file's tests wait for the rest of the script, and for the bodies of its suites. */
function openFile() {
  for (const event of ['uncaughtException', 'unhandledRejection'])
    process.on(event, function blame(error) {
      const task = owner() ?? root;
      task.fail(error);
      if (task.kind === 'test' && !task.isOver) task.interrupt?.();
    });
  process.once('beforeExit', function cancelTests() {
    for (const test of root.tests().filter((test) => test.interrupt)) {
      test.fail(new Error('Promise resolution is still pending but the event loop has already resolved'));
    }
    if (slots.hasBeenIdle) root.cancelChildren();
    else if (slots.isBusy) hold('runner of node:test');
  });
  const slots = new Slots(1);
  slots.add(
    (function* () {
      yield BEFORE_THE_RUN;
    })(),
  );
  return slots;
}

/**
 * @param {'suite' | 'test'} kind
 * @param {Task} parent
 * @param {any[]} values the name, the options and the function, of which any may be left out
 */
function declare(kind, parent, values, chosen = {}) {
  const fn = values.find((value) => typeof value === 'function');
  const options = { ...values.find((value) => typeof value === 'object'), ...chosen };
  const name = values.find((value) => typeof value === 'string') || fn?.name || '<anonymous>';
  const task = parent.add(kind, name, { ...options, fails: options.expectFailure }, fn);
  if (options.signal) followSignal(task, options.signal);
  if (kind === 'suite' && !options.skip) task.preparations.add(build(task));
  if (parent.kind === 'suite' && parent !== root && !parent.hasStarted) return Promise.resolve();
  if (parent.isOver)
    return Promise.resolve(task.reportStray(new Error('test could not be started because its parent finished')));

  const { promise, resolve } = Promise.withResolvers();
  const slots = (parent.subtests ??= parent === root ? openFile() : new Slots(concurrencyOf(parent)));
  slots.add(runner.run(task), () => {
    resolve(undefined);
    if (parent === root && !slots.isBusy) start(runner.hooks(root, root.hooks.afterAll.splice(0)));
  });
  return promise;
}

/** @param {Task} task */
function followSignal(task, signal) {
  const abort = () => {
    if (task.isOver) return;
    task.fail(signal.reason);
    task.cancelChildren();
    task.abort();
    task.interrupt?.();
  };
  if (signal.aborted) abort();
  else signal.addEventListener('abort', abort);
}

/** @param {Task} suite */
function* build(suite) {
  try {
    const result = asOwner(suite, () => suite.fn?.call(contextOf(suite), contextOf(suite)));
    if (isThenable(result)) yield (resume) => result.then(resume, (error) => resume(suite.fail(error)));
  } catch (error) {
    suite.fail(error);
  }
  const { timeout = Infinity } = suite.options;
  if (timeout === Infinity) return;
  let timer;
  function timeLimit() {
    suite.timeOut(timeout);
    suite.cancelChildren();
  }
  suite.hooks.beforeAll.push({ fn: () => void (timer = setTimeout(timeLimit, timeout)) });
  suite.hooks.afterAll.unshift({ fn: () => clearTimeout(timer) });
}

/** A `before` of the file, or of a test that is running, starts at once. */
function addHook(/** @type {Task} */ task, name, fn, /** @type {any} */ options = {}) {
  const hook = { fn, timeout: options.timeout, place: place() };
  task.hooks[HOOKS[name]].push(hook);
  if (name === 'before' && (task === root || task.hasStarted)) task.preparations.add(runner.hooks(task, [hook]));
}

/** @param {'suite' | 'test'} kind */
function declarer(kind) {
  const withOptions =
    (chosen) =>
    (...values) =>
      declare(kind, owner() ?? root, values, chosen);
  const modifiers = ['skip', 'todo', 'only', 'expectFailure'].map((name) => [name, withOptions({ [name]: true })]);
  return Object.assign(withOptions({}), Object.fromEntries(modifiers));
}

const [test, suite] = [declarer('test'), declarer('suite')];
for (const name of Object.keys(HOOKS)) test[name] = (fn, options) => addHook(owner() ?? root, name, fn, options);

module.exports = lacking(
  Object.assign(test, {
    test,
    it: test,
    suite,
    describe: suite,
    mock: new MockTracker(),
    assert: lacking({}, 'node:test assert', 'register'),
    snapshot: lacking({}, 'snapshot', 'setDefaultSnapshotSerializers setResolveSnapshotPath'),
  }),
  'node:test',
  'run',
);
