'use strict';
// `fn` and `spyOn`, for jest and vitest.

const { isThenable } = require('../runner/index.js');
const { functionAt, replace } = require('./properties.js');

/**
 * @typedef {object} Habits
 * @property {() => object} owner `jest` or `vi`, which some calls return
 * @property {string} name that of a mock without one
 * @property {boolean} [keepsImplementation] a reset goes back to the first one, and not to none
 * @property {boolean} [restoresFunctions] `restoreAllMocks` also resets those that are no spies
 * @property {boolean} [watchesPromises] it notes how a returned promise settles, and so handles a rejection
 */

let callsSoFar = 0;

const isMockFunction = (value) => value?._isMockFunction === true;

const emptyRecord = () => ({
  /** @type {unknown[][]} */ calls: [],
  /** @type {{ type: string, value: unknown }[]} */ results: [],
  /** @type {{ type: string, value: unknown }[]} */ settledResults: [],
  /** @type {unknown[]} */ contexts: [],
  /** @type {unknown[]} */ instances: [],
  /** @type {number[]} */ invocationCallOrder: [],
  get lastCall() {
    return this.calls.at(-1);
  },
});

/**
 * @param {Habits} habits
 * @param {Function} [first]
 * @param {() => void} [unspy]
 */
function makeMock(habits, first, unspy) {
  let [implementation, name] = [first, habits.name];
  /** @type {Function[]} */
  let once = [];

  /** @type {any} */
  const mock = function mockConstructor(...values) {
    const record = mock.mock;
    /** @type {{ type: string, value: any }} */
    const result = { type: 'incomplete', value: undefined };
    const index = record.results.push(result) - 1;
    record.calls.push(values);
    record.contexts.push(this);
    record.instances.push(this);
    record.invocationCallOrder.push(++callsSoFar);
    const chosen = once.shift() ?? implementation;
    try {
      const isConstructed = new.target && chosen?.prototype;
      result.value = isConstructed ? Reflect.construct(chosen, values, new.target) : chosen?.apply(this, values);
      result.type = 'return';
      if (isConstructed) record.instances[index] = result.value;
    } catch (error) {
      Object.assign(result, { type: 'throw', value: error });
      throw error;
    }
    if (habits.watchesPromises && result.value instanceof Promise) {
      const note = (type) => (value) => void (record.settledResults[index] = { type, value });
      result.value.then(note('fulfilled'), note('rejected'));
    }
    return result.value;
  };
  if (first?.prototype) mock.prototype = first.prototype;
  Object.defineProperty(mock, 'length', { value: first?.length ?? 0 });

  const setters = {
    mockImplementation: (fn) => (implementation = fn),
    mockImplementationOnce: (fn) => once.push(fn),
    mockReturnThis: () =>
      (implementation = function () {
        return this;
      }),
    mockName: (given) => (name = given),
    mockClear: () => (mock.mock = emptyRecord()),
    mockReset() {
      mock.mockClear();
      once = [];
      implementation = habits.keepsImplementation ? first : undefined;
    },
    mockRestore() {
      mock.mockReset();
      unspy?.();
    },
  };
  for (const [kind, make] of Object.entries(OUTCOMES)) {
    setters[`mock${kind}Value`] = (value) => mock.mockImplementation(() => make(value));
    setters[`mock${kind}ValueOnce`] = (value) => mock.mockImplementationOnce(() => make(value));
  }
  for (const [key, setter] of Object.entries(setters)) {
    mock[key] = (value) => {
      setter(value);
      return mock;
    };
  }
  return Object.assign(mock, {
    _isMockFunction: true,
    mock: emptyRecord(),
    getMockName: () => name,
    getMockImplementation: () => implementation,
    withImplementation(fn, callback) {
      const before = [implementation, once];
      const restore = () => void ([implementation, once] = /** @type {any} */ (before));
      [implementation, once] = [fn, []];
      const result = callback();
      return isThenable(result) ? result.then(restore) : restore();
    },
    [Symbol.dispose]: () => mock.mockRestore(),
  });
}

const OUTCOMES = {
  Return: (value) => value,
  Resolved: (value) => Promise.resolve(value),
  Rejected: (reason) => Promise.reject(reason),
};

/** @param {Habits} habits */
function mockFunctions(habits) {
  const mocks = [];
  /** @type {(() => void)[]} The newest first. */
  const restorers = [];
  const remembered = (mock) => mocks[mocks.push(mock) - 1];
  const replaceOnce = (...details) => {
    let undo = Reflect.apply(replace, undefined, details);
    restorers.unshift(() => (undo = void undo?.()));
    return restorers[0];
  };
  const forAll = (action) => () => {
    mocks.forEach(action);
    return habits.owner();
  };
  return {
    isMockFunction,
    mocked: (value) => value,
    fn: (implementation) => remembered(makeMock(habits, implementation)),
    spyOn(object, key, /** @type {'value' | 'get' | 'set'} */ part = 'value') {
      const original = functionAt(object, key, part);
      if (isMockFunction(original)) return original;
      const spy = remembered(makeMock(habits, original, () => restore())).mockName(String(key));
      // Such as the `__promisify__` of a timer.
      for (const symbol of Object.getOwnPropertySymbols(original)) spy[symbol] ??= original[symbol];
      const restore = replaceOnce(object, key, spy, part);
      return spy;
    },
    replaceProperty: (object, key, value) => ({ restore: replaceOnce(object, key, value) }),
    clearAllMocks: forAll((mock) => mock.mockClear()),
    resetAllMocks: forAll((mock) => mock.mockReset()),
    restoreAllMocks() {
      if (habits.restoresFunctions) for (const mock of mocks) mock.mockReset();
      for (const restore of restorers.splice(0)) restore();
      return habits.owner();
    },
  };
}

module.exports = { isMockFunction, mockFunctions };
