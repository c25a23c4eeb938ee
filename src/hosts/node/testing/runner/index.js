'use strict';
// The one runner. What sets node:test, jest and vitest apart is a `Style`.

const { clearTimeout, setTimeout } = require('host:originals');
const { firstInvention } = require('host:testing');
const { Slots, catchUp } = require('./steps.js');
const { asOwner, owner, root } = require('./task.js');

/**
 * @typedef {import('./task.js').Task} Task
 * @typedef {import('./task.js').Callback} Callback
 * @typedef {import('./steps.js').Steps} Steps
 *
 * @typedef {object} Gaps The microtasks that the real runner takes between your callbacks, as measured.
 * @property {number} enterSuite
 * @property {number} enterTest
 * @property {number} afterSetUp added to that where its parent has a `beforeAll`
 * @property {number} afterHook
 * @property {number} beforeBody
 * @property {number} afterBody
 * @property {number} afterPromise added where a callback returned one
 * @property {number} leaveTest
 * @property {number} leaveSuite
 *
 * @typedef {object} Style
 * @property {Gaps} gaps
 * @property {(task: Task, isHook: boolean) => number} timeout
 * @property {(task: Task, fn: Function, isHook: boolean) => unknown} invoke
 * @property {(task: Task) => boolean} isSkipped
 * @property {(suite: Task) => { tasks: Task[], limit: number }[]} batches its children, as they run together
 * @property {(test: Task, kind: 'beforeEach' | 'afterEach') => Callback[]} eachHooks
 * @property {boolean} [pressesOn] a hook that fails stops no other hook, but for `beforeEach`
 * @property {boolean} [unwinds] `afterAll` runs newest first, and a hook may return its clean-up
 * @property {boolean} [retriesLast] a test that failed is tried again after the rest of its suite
 * @property {(test: Task) => Steps} [finish] after the hooks of each try
 */

/** @type {Task | undefined} */
let latest;

/** The test that an assertion counts for. */
function runningTest() {
  const task = owner();
  return task?.kind === 'test' && !task.isOver ? task : latest;
}

const isThenable = (value) => typeof value?.then === 'function';

class Runner {
  /** @param {Style} style */
  constructor(style) {
    this.style = style;
    this.gaps = style.gaps;
  }

  /** @param {Task} task @returns {Steps} */
  run(task) {
    return task.kind === 'suite' ? this.#suite(task) : this.#test(task);
  }

  /**
   * Stops at the first that fails, unless told to press on. Gives the clean-ups that they return.
   * @param {Task} task
   * @param {Callback[]} hooks
   * @returns {Steps}
   */
  *hooks(task, hooks, pressOn = this.style.pressesOn) {
    const cleanUps = [];
    for (const hook of hooks) {
      const result = yield* this.#call(task, hook, true);
      yield this.gaps.afterHook;
      task.isUnready ||= !result && task.hooks.beforeAll.includes(hook);
      if (!result && !pressOn) break;
      if (this.style.unwinds && typeof result?.value === 'function') cleanUps.unshift({ ...hook, fn: result.value });
    }
    return cleanUps;
  }

  /** @param {Task} suite @returns {Steps} */
  *#suite(suite) {
    const { style, gaps } = this;
    yield gaps.enterSuite;
    yield* prepared(suite);
    if (style.isSkipped(suite) || (suite.hasFailed && suite !== root)) return skip(suite);
    suite.hasStarted = true;
    const cleanUps = yield* this.hooks(suite, suite.hooks.beforeAll);
    if (suite.isUnready && !style.pressesOn) skip(suite);
    else yield* this.#children(suite);
    yield gaps.leaveSuite;
    yield* this.hooks(suite, style.unwinds ? suite.hooks.afterAll.toReversed() : suite.hooks.afterAll);
    yield* this.hooks(suite, cleanUps);
    suite.isOver = true;
  }

  /** @param {Task} suite @returns {Steps} */
  *#children(suite) {
    for (const { tasks, limit } of this.style.batches(suite)) {
      if (limit === 1) {
        for (const task of tasks) yield* this.run(task);
        continue;
      }
      yield catchUp;
      const slots = new Slots(limit);
      for (const task of tasks) slots.add(this.run(task));
      yield slots.whenIdle;
    }
    for (const test of suite.children.filter((child) => child.kind === 'test' && !child.isOver)) {
      yield* this.#retries(test);
      conclude(test);
    }
  }

  /** @param {Task} test @returns {Steps} */
  *#test(test) {
    if (this.style.isSkipped(test)) {
      yield this.gaps.leaveTest;
      return skip(test);
    }
    yield* prepared(test);
    for (let round = 0; round <= (test.inherited('repeats') ?? 0); round++) {
      yield* this.#try(test);
      if (test.hasFailed && this.style.retriesLast && test.inherited('retry')) return;
      yield* this.#retries(test);
    }
    conclude(test);
  }

  /** @param {Task} test @returns {Steps} */
  *#retries(test) {
    for (let left = test.inherited('retry') ?? 0; left > 0 && test.hasFailed; left--) {
      test.errors = [];
      yield* this.#try(test);
    }
  }

  /** @param {Task} test @returns {Steps} */
  *#try(test) {
    const { style, gaps } = this;
    yield gaps.enterTest + (test.parent?.hooks.beforeAll.length ? gaps.afterSetUp : 0);
    test.report('started');
    Object.assign(test, { hasStarted: true, hasRunBody: false, assertions: 0 });
    latest = test;
    const unready = test.lineage.find((task) => task.isUnready);
    if (unready) test.errors.push(unready.errors[0]);
    const hasBegun = !test.isCancelled;
    let cleanUps = [];
    if (!test.hasFailed && !test.isCancelled)
      cleanUps = yield* this.hooks(test, style.eachHooks(test, 'beforeEach'), false);
    if (!test.hasFailed && !test.isCancelled) yield* this.#body(test);
    if (hasBegun) yield* this.hooks(test, style.eachHooks(test, 'afterEach'));
    yield* this.hooks(test, cleanUps);
    if (style.finish) yield* style.finish(test);
    if (test.isCancelled && !test.hasFailed) test.fail(new Error('it was cancelled, as its parent ended first'));
    for (const check of test.checks.splice(0)) check(test);
    yield gaps.leaveTest;
  }

  /** @param {Task} test @returns {Steps} */
  *#body(test) {
    yield this.gaps.beforeBody;
    yield* this.#call(test, { fn: test.fn ?? (() => {}), place: test.place }, false);
    test.hasRunBody = true;
    yield this.gaps.afterBody;
  }

  /**
   * Gives `{ value }`, or nothing if the callback failed.
   * @param {Task} task
   * @param {Callback} callback
   * @param {boolean} isHook
   * @returns {Steps}
   */
  *#call(task, { fn, timeout: ownTimeout, place }, isHook) {
    const timeout = ownTimeout ?? this.style.timeout(task, isHook);
    let hasPromised = false;
    const call = (resume) => {
      let isOver = false;
      const end = (result) => {
        if (isOver) return;
        isOver = true;
        clearTimeout(timer);
        task.interrupt = undefined;
        resume(result);
      };
      const fail = (error) => {
        if (isOver) return;
        task.fail(error);
        end();
      };
      // node:test waits for subtests only until the first moment at which none is left.
      const succeed = (value) => {
        if (isHook || !task.subtests || task.subtests.hasBeenIdle) end({ value });
        else task.subtests.whenIdle(() => end({}));
      };
      function timeLimit() {
        task.timeOut(timeout, place);
        end();
      }
      const timer = timeout > 0 && timeout < Infinity ? setTimeout(timeLimit, timeout) : undefined;
      task.interrupt = end;
      let result;
      try {
        result = asOwner(task, () => this.style.invoke(task, fn, isHook));
      } catch (error) {
        return fail(error);
      }
      hasPromised = isThenable(result);
      if (hasPromised) result.then(succeed, fail);
      else succeed(result);
    };
    const result = yield Object.assign(call, { place });
    if (hasPromised) yield this.gaps.afterPromise;
    return result;
  }
}

/** @param {Task} task @returns {Steps} */
function* prepared(task) {
  for (const { preparations } of task.lineage) if (preparations.isBusy) yield preparations.whenIdle;
}

/** @param {Task} task */
function skip(task) {
  for (const test of task.tests()) {
    test.isOver = true;
    test.report('skipped');
  }
  task.isOver = true;
}

/** @param {Task} test */
function conclude(test) {
  if (test.options.fails) {
    if (test.hasFailed) test.errors = [];
    else test.fail(new Error('it passed, but was expected to fail'));
  }
  if (test.options.skip || test.inherited('todo')) return skip(test);
  const invented = test.hasFailed ? undefined : firstInvention();
  if (invented)
    test.fail(new Error(`it may rest on ${invented}, which --stand-ins invented, so it cannot count as passed`));
  const hasFailed =
    test.hasFailed || test.children.some((child) => (child.hasFailed || child.isCancelled) && !child.options.todo);
  test.isOver = true;
  test.report(hasFailed ? 'failed' : 'passed');
  if (hasFailed) root.failRun();
}

/** The hooks of a test's suites: the outermost first before it, and the innermost first after it. */
function inheritedHooks(/** @type {Task} */ test, /** @type {'beforeEach' | 'afterEach'} */ kind) {
  const lists = test.lineage.slice(0, -1).map((suite) => suite.hooks[kind]);
  return (kind === 'beforeEach' ? lists : lists.toReversed()).flat();
}

module.exports = { Runner, inheritedHooks, isThenable, runningTest };
