'use strict';
// `vitest`.

const { now } = require('host:core');
const { place } = require('host:io');
const { setTimeout } = require('host:originals');
const { endProcess, pendingFile } = require('host:testing');
const { lacking } = require('../../../web/globals/platform.js');
const { makeExpect } = require('../expect/index.js');
const { hasNothingToRun } = require('../runner/focus.js');
const { Runner, inheritedHooks, isThenable, runningTest } = require('../runner/index.js');
const { catchUp, start } = require('../runner/steps.js');
const { owner, root } = require('../runner/task.js');
const { collectInto, declarer, hooks, prepareProcess } = require('./declare.js');
const { extendExpect, settings, vi } = require('./vi.js');

/** @typedef {import('../runner/task.js').Task} Task */

const { process } = /** @type {any} */ (globalThis);
const BEFORE_COLLECTING = 8;
/** The worker that runs the tests talks to its parent before the first of them, and after the last. */
const START_MS = 2;
const LINGER_MS = 7;
const SKIP = Symbol('skip');

/** @type {WeakMap<Task, Record<'finished' | 'failed', import('../runner/task.js').Callback[]>>} */
const endings = new WeakMap();
/** @type {WeakMap<Task, Set<Promise<unknown>>>} Assertions on promises, which a test's end waits for. */
const unsettled = new WeakMap();

/** @type {WeakMap<Task, import('../runner/task.js').Callback[]>} What ends the fixtures of each test. */
const tearDowns = new WeakMap();

/** @type {import('../runner/index.js').Style} */
const style = {
  gaps: {
    enterSuite: 4,
    enterTest: 5,
    afterSetUp: 0,
    afterHook: 2,
    beforeBody: 2,
    afterBody: 5,
    afterPromise: -1,
    leaveTest: 9,
    leaveSuite: 6,
  },
  unwinds: true,
  isSkipped: hasNothingToRun,
  timeout: (task, isHook) => (isHook ? settings.hookTimeout : (task.inherited('timeout') ?? settings.testTimeout)),
  eachHooks: (test, kind) =>
    kind === 'beforeEach'
      ? inheritedHooks(test, kind)
      : test.lineage.flatMap((suite) => suite.hooks[kind]).toReversed(),

  invoke(task, fn, isHook) {
    const began = now();
    const unlessSkipped = (error) => {
      if (error !== SKIP) throw error;
    };
    const ended = (value) => {
      if (isHook) return value;
      const limit = style.timeout(task, isHook);
      if (limit > 0 && now() - began >= limit && task.interrupt) task.timeOut(limit);
      const left = unsettled.get(task);
      return left?.size ? Promise.all(left) : value;
    };
    try {
      const result = task.options.skip ? undefined : call(task, fn, isHook);
      if (!isThenable(result)) return ended(result);
      // One reaction does both, so that the runner hears no later than it would of the promise itself.
      return {
        then: (fulfil, reject) => result.then(relay(ended, fulfil, reject), relay(unlessSkipped, fulfil, reject)),
      };
    } catch (error) {
      return unlessSkipped(error);
    }
  },

  /** Concurrent tasks run together with their concurrent neighbours. */
  batches({ children }) {
    const batches = [];
    for (const task of children) {
      const [last, limit] = [batches.at(-1), task.inherited('concurrent') ? settings.maxConcurrency : 1];
      if (last && last.limit === limit) last.tasks.push(task);
      else batches.push({ tasks: [task], limit });
    }
    return batches;
  },

  *finish(test) {
    yield* runner.hooks(test, tearDowns.get(test)?.splice(0) ?? [], true);
    const { finished = [], failed = [] } = endings.get(test) ?? {};
    endings.delete(test);
    yield* runner.hooks(test, finished, true);
    if (test.hasFailed) yield* runner.hooks(test, failed, true);
  },
};

const runner = new Runner(style);

/** @param {Task} task */
function call(task, fn, isHook) {
  const [context, fixtures] = [(task.context ??= contextOf(task)), task.options['fixtures']];
  if (!fixtures || (isHook && fn.length === 0)) return fn(context);
  if (!tearDowns.has(task)) tearDowns.set(task, []);
  return require('./fixtures.js').withFixtures(fn, context, fixtures, tearDowns.get(task) ?? []);
}

const relay = (step, fulfil, reject) => (outcome) => {
  let result;
  try {
    result = step(outcome);
  } catch (error) {
    return reject(error);
  }
  return isThenable(result) ? result.then(fulfil, reject) : fulfil(result);
};

const atEnd =
  (/** @type {'finished' | 'failed'} */ kind, /** @type {Task | undefined} */ test = undefined) =>
  (fn, timeout) => {
    const task = test ?? runningTest();
    if (!task || task.isOver) throw new Error('this hook can only be added inside a test');
    if (!endings.has(task)) endings.set(task, { finished: [], failed: [] });
    endings.get(task)?.[kind].unshift({ fn, timeout, place: place() });
  };

/** @param {Task} task */
function contextOf(task) {
  function context() {
    throw new Error('done() callback is deprecated, use promise instead');
  }
  Object.defineProperty(context, 'signal', { get: () => task.signal });
  return Object.assign(context, {
    expect,
    task: viewOf(task),
    onTestFailed: atEnd('failed', task),
    onTestFinished: atEnd('finished', task),
    skip(condition) {
      if (condition === false) return;
      task.options.skip = true;
      throw SKIP;
    },
  });
}

/** @param {Task} task */
const viewOf = (task) => ({
  name: task.name,
  type: task.kind,
  meta: {},
  suite: task.lineage.length > 2 ? viewOf(task.lineage.at(-2) ?? root) : undefined,
  get result() {
    return {
      state: task.hasFailed ? 'fail' : task.interrupt && !task.hasRunBody ? 'run' : 'pass',
      errors: task.errors,
    };
  },
});

/** The body of a suite runs only once the body around it has ended. */
function* collect(/** @type {Task} */ parent) {
  for (const suite of parent.children.filter((child) => child.kind === 'suite')) {
    yield style.gaps.afterHook;
    yield catchUp;
    collectInto(suite);
    const result = suite.fn?.(test);
    if (isThenable(result)) yield (resume) => result.then(resume);
    yield* collect(suite);
    if (suite.children.length === 0 && !suite.options.todo && !suite.options.skip)
      suite.fail(new Error('the suite has no tests'));
  }
}

function* runFile() {
  yield BEFORE_COLLECTING - style.gaps.afterHook;
  yield catchUp;
  const file = pendingFile();
  if (file) yield (resume) => file.then(resume, () => {});
  yield* collect(root);
  if (root.children.length === 0) root.fail(new Error('the file has no tests'));
  for (const event of ['uncaughtException', 'unhandledRejection']) {
    process.on(event, function reportStray(error) {
      // A listener of the test's own takes the matter out of vitest's hands.
      if (process.listenerCount(event) === 1) (owner() ?? root).reportStray(error);
    });
  }
  yield (resume) =>
    setTimeout(function startTests() {
      resume();
    }, START_MS);
  yield* runner.run(root);
  setTimeout(function endWorker() {
    endProcess(process.exitCode ?? 0);
  }, LINGER_MS).unref();
}

const MODIFIERS = {
  skip: { skip: true },
  only: { only: true },
  todo: { todo: true },
  concurrent: { concurrent: true },
  sequential: { concurrent: false },
};
const describe = declarer('suite', MODIFIERS);
const test = lacking(declarer('test', { ...MODIFIERS, fails: { fails: true } }), 'test', 'scoped');

const expect = extendExpect(
  makeExpect({
    settlingTakes: 4,
    watch(assertion) {
      const task = runningTest() ?? root;
      const left = unsettled.get(task) ?? new Set();
      unsettled.set(task, left.add(assertion));
      return () => left.delete(assertion);
    },
  }),
);

prepareProcess();
process.env.VITEST ??= 'true';
process.env.MODE ??= 'test';
process.exit = (code) => {
  throw new Error(`process.exit unexpectedly called with "${code}"`);
};
start(runFile());

/** Only a type checker looks at these assertions. @type {any} */
const typeAssertion = new Proxy(() => {}, {
  get: (_, key) => (key === 'then' ? undefined : typeAssertion),
  apply: () => typeAssertion,
});

module.exports = lacking(
  {
    ...hooks,
    describe,
    expect,
    it: test,
    onTestFailed: atEnd('failed'),
    onTestFinished: atEnd('finished'),
    suite: describe,
    test,
    vi,
    vitest: vi,
    assertType() {},
    expectTypeOf: typeAssertion,
    assert: require('../expect/assert.js').assert,
  },
  'vitest',
  'bench chai createExpect inject should',
);
