'use strict';
// A suite or a test, and what becomes of it.

const { inspect } = require('host:inspect');
const { place } = require('host:io');
const { report, reportError, reportTimeout } = require('host:testing');
const { AsyncLocalStorage } = require('../../async_hooks/context.js');
const { Slots } = require('./steps.js');

/**
 * @typedef {{ fn: Function, timeout?: number, place?: number }} Callback a hook, or a test's body
 * @typedef {'beforeAll' | 'beforeEach' | 'afterEach' | 'afterAll'} HookKind
 * @typedef {object} Options
 * @property {unknown} [skip]
 * @property {unknown} [only]
 * @property {unknown} [todo]
 * @property {unknown} [fails] it passes by failing
 * @property {boolean} [concurrent]
 * @property {number} [concurrency]
 * @property {number} [timeout]
 * @property {number} [retry]
 * @property {number} [repeats]
 */

/** The task that brought about the running code, however many callbacks ago. */
const owners = new AsyncLocalStorage();

class Task {
  /** @type {Task[]} */
  children = [];
  /** @type {Record<HookKind, Callback[]>} */
  hooks = { beforeAll: [], beforeEach: [], afterEach: [], afterAll: [] };
  /** What must end before its tests start. */
  preparations = new Slots();
  /** @type {Slots | undefined} Tests that were added while it ran. */
  subtests;
  /** @type {((task: Task) => void)[]} Each may fail it, once its hooks have run. */
  checks = [];
  /** @type {(() => void) | undefined} Stops the wait for the callback that is running. */
  interrupt;
  /** @type {unknown[]} */
  errors = [];
  assertions = 0;
  hasStarted = false;
  hasRunBody = false;
  /** Its `beforeAll` failed, so none of its tests can run. */
  isUnready = false;
  isOver = false;
  isCancelled = false;
  place = place();
  /** @type {any} What its callbacks are given. */
  context;
  /** @type {any} */
  #aborter;
  #isAborted = false;

  /**
   * @param {'suite' | 'test'} kind
   * @param {string} name
   * @param {Task} [parent]
   * @param {Options} [options]
   * @param {Function} [fn]
   */
  constructor(kind, name, parent, options = {}, fn = undefined) {
    this.kind = kind;
    this.name = name;
    this.parent = parent;
    this.options = { ...options };
    this.fn = fn;
    /** @type {Task[]} From the file down to itself. */
    this.lineage = [...(parent?.lineage ?? []), this];
  }

  /** @param {'suite' | 'test'} kind @param {string} name @param {Options} options @param {Function} [fn] */
  add(kind, name, options, fn) {
    const child = new Task(kind, name, this, options, fn);
    this.children.push(child);
    return child;
  }

  get names() {
    return this.lineage.slice(1).map((task) => task.name);
  }

  get fullName() {
    return this.names.join(' > ');
  }

  get hasFailed() {
    return this.errors.length > 0;
  }

  get signal() {
    this.#aborter ??= new (require('../../../web/abort/index.js').AbortController)();
    if (this.#isAborted) this.#aborter.abort();
    return this.#aborter.signal;
  }

  /** @param {keyof Options} option @returns {any} */
  inherited(option) {
    return this.lineage.findLast((task) => task.options[option] !== undefined)?.options[option];
  }

  /** @returns {Task[]} */
  tests() {
    return this.kind === 'test' ? [this] : this.children.flatMap((child) => child.tests());
  }

  /** @param {'started' | 'passed' | 'failed' | 'skipped'} event */
  report(event) {
    report(event, this.fullName, this.place);
  }

  /** A suite, or a test that is over, cannot take the blame: the whole run does. */
  fail(error) {
    if (!this.isOver) this.errors.push(error);
    if (this.isOver || this.kind === 'suite') this.reportStray(error);
    else this.#reportError(error, false);
  }

  reportStray(error) {
    this.failRun();
    this.#reportError(error, true);
  }

  #reportError(error, isStray) {
    const message = typeof error?.message === 'string' ? `${error.name}: ${error.message}` : inspect(error);
    reportError(this.fullName, message, String(error?.stack ?? ''), isStray, this.place);
  }

  /** @param {number} ms @param {number} [at] */
  timeOut(ms, at = this.place) {
    this.errors.push(new Error(`timed out after ${ms} ms`));
    if (this.kind === 'suite') this.failRun();
    reportTimeout(this.fullName, ms, at);
    this.abort();
  }

  failRun() {
    globalThis.process.exitCode = 1;
  }

  abort() {
    this.#isAborted = true;
    this.#aborter?.abort();
  }

  /** Gives up on the tests below it that have not ended. */
  cancelChildren() {
    for (const child of this.children.filter((child) => !child.isOver)) {
      child.isCancelled = true;
      child.cancelChildren();
      child.abort();
      child.interrupt?.();
    }
  }
}

const owner = () => /** @type {Task | undefined} */ (owners.getStore());

/** Calls `fn` so that whatever it starts belongs to `task`. */
const asOwner = (task, fn) => owners.run(task, fn);

module.exports = { Task, asOwner, owner, root: new Task('suite', '') };
