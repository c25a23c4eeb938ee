'use strict';
// `expect`, for jest and vitest.

const { unsupported } = require('host:core');
const { inspect } = require('host:inspect');
const { isVitest } = require('host:testing');
const { hide } = require('../../../web/globals/platform.js');
const { isMockFunction } = require('../mocks/functions.js');
const { isThenable, runningTest } = require('../runner/index.js');
const { afterMicrotasks } = require('../runner/steps.js');
const { equals } = require('./equality.js');
const { asymmetric, matchers } = require('./matchers.js');

const LACKING = `toMatchSnapshot toMatchInlineSnapshot toMatchFileSnapshot toThrowErrorMatchingSnapshot
  toThrowErrorMatchingInlineSnapshot to`.split(/\s+/);
const CALLS_SHOWN = 3;

class AssertionError extends Error {}
hide(AssertionError.prototype, 'name', 'AssertionError');

function show(value) {
  if (isMockFunction(value)) return value.getMockName();
  if (value instanceof Error) return `[${value.name}: ${value.message}]`;
  return inspect(value, { breakLength: Infinity, compact: true, depth: 3, maxArrayLength: 20, maxStringLength: 200 });
}

const showAll = (values) => values.map(show).join(', ');

function callsOf({ mock: { calls } }) {
  const shown = calls.slice(0, CALLS_SHOWN).map((call) => `(${showAll(call)})`);
  if (calls.length === 0) return 'it was never called';
  return `it was called ${calls.length === 1 ? 'once' : `${calls.length} times`}: ${shown.join(', ')}`;
}

/** What the matchers of `expect.extend` get as `this`. */
const toolsFor = (isNot) => ({
  isNot,
  equals: (a, b) => equals(a, b),
  utils: { printExpected: show, printReceived: show, stringify: show, matcherHint: String },
});

/**
 * @param {object} habits
 * @param {number} habits.settlingTakes the microtasks that `resolves` and `rejects` add to their one
 * @param {(assertion: Promise<unknown>) => () => void} [habits.watch] hears of each, and gives what to call at its end
 */
function makeExpect({ settlingTakes, watch }) {
  class Assertion {
    #actual;
    #isNot;
    #mode;

    /** @param {'' | 'resolves' | 'rejects'} [mode] */
    constructor(actual, isNot = false, mode = '') {
      this.#actual = actual;
      this.#isNot = isNot;
      this.#mode = mode;
    }

    get not() {
      return new Assertion(this.#actual, !this.#isNot, this.#mode);
    }

    get resolves() {
      return new Assertion(this.#actual, this.#isNot, 'resolves');
    }

    get rejects() {
      return new Assertion(this.#actual, this.#isNot, 'rejects');
    }

    /** `judge` gives true, false, `{ pass, message }` or a promise of that. */
    static define(name, judge) {
      hide(Assertion.prototype, name, function (...expected) {
        const check = (actual) => this.#check(name, judge, actual, expected);
        return this.#mode ? this.#whenSettled(check) : check(this.#actual);
      });
    }

    #check(name, judge, actual, expected) {
      const test = runningTest();
      if (test) test.assertions++;
      const conclude = (verdict) => {
        if (Boolean(verdict?.pass ?? verdict) !== this.#isNot) return;
        const path = [this.#mode, this.#isNot && 'not', name].filter(Boolean).join('.');
        const claim = `expect(${show(actual)}).${path}(${showAll(expected)}) does not hold`;
        throw new AssertionError(
          verdict.message?.() ?? (isMockFunction(actual) ? `${claim}: ${callsOf(actual)}` : claim),
        );
      };
      const isThrown = this.#mode && judge === matchers.toThrow;
      const rethrow = () => {
        if (this.#mode === 'rejects' || actual instanceof Error) throw actual;
      };
      const verdict = judge.call(toolsFor(this.#isNot), isThrown ? rethrow : actual, ...expected);
      return isThenable(verdict) ? verdict.then(conclude) : conclude(verdict);
    }

    #whenSettled(check) {
      const promise = typeof this.#actual === 'function' ? this.#actual() : this.#actual;
      if (!isThenable(promise)) throw new TypeError(`.${this.#mode} needs a promise, but got ${show(promise)}`);
      // Made now, so that its stack has the test's line.
      const early = new AssertionError();
      const checked = (outcome) => {
        try {
          return check(outcome);
        } catch (error) {
          throw error instanceof AssertionError ? Object.assign(early, { message: error.message }) : error;
        }
      };
      const unexpected = (verb) => (outcome) => {
        throw Object.assign(early, {
          message: `the promise was ${verb} ${show(outcome)}, so .${this.#mode} does not hold`,
        });
      };
      const judged =
        this.#mode === 'resolves'
          ? promise.then(checked, unexpected('rejected with'))
          : promise.then(unexpected('fulfilled with'), checked);
      return watch ? delayed(judged) : judged;
    }
  }

  function delayed(judged) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const forget = watch?.(promise);
    const pass = (settle) => (outcome) =>
      afterMicrotasks(settlingTakes - 1, () => {
        forget?.();
        settle(outcome);
      });
    judged.then(pass(resolve), pass(reject));
    return promise;
  }

  const expect = (actual) => new Assertion(actual);
  expect.not = {};

  function defineAsymmetric(name, holds) {
    const make =
      (isNot) =>
      (...expected) => ({
        asymmetricMatch: (actual) => holds(actual, ...expected) !== isNot,
        [Symbol.for('nodejs.util.inspect.custom')]: () => `expect.${isNot ? 'not.' : ''}${name}(${showAll(expected)})`,
      });
    expect[name] = make(false);
    expect.not[name] = make(true);
  }

  const countAssertions = (isRight, wanted) =>
    void runningTest()?.checks.push((test) => {
      if (!isRight(test.assertions))
        test.fail(new AssertionError(`expected ${wanted}, but the test made ${test.assertions}`));
    });

  for (const [name, judge] of Object.entries(matchers)) Assertion.define(name, judge);
  for (const [name, holds] of Object.entries(asymmetric)) defineAsymmetric(name, holds);
  for (const name of LACKING) {
    Object.defineProperty(Assertion.prototype, name, { get: () => unsupported(`expect().${name}`) });
  }

  return Object.assign(expect, {
    assertions: (count) => countAssertions((made) => made === count, `${count} assertions`),
    hasAssertions: () => countAssertions((made) => made > 0, 'at least one assertion'),
    getState: () => ({
      currentTestName: runningTest()?.names.join(isVitest ? ' > ' : ' '),
      assertionCalls: runningTest()?.assertions,
    }),
    extend(added) {
      for (const [name, judge] of Object.entries(added)) {
        Assertion.define(name, judge);
        defineAsymmetric(name, (...values) => judge.apply(toolsFor(false), values).pass);
      }
    },
    addEqualityTesters: () => unsupported('expect.addEqualityTesters'),
    addSnapshotSerializer: () => unsupported('expect.addSnapshotSerializer'),
  });
}

module.exports = { makeExpect };
