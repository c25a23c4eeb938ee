'use strict';
// The `mock` of node:test.

const { unsupported } = require('host:core');
const { functionAt, replace } = require('./properties.js');

/** What a mock function has as its `mock`. */
class MockFunctionContext {
  #calls = [];
  /** @type {Map<number, Function>} By the number of the call. */
  #once = new Map();
  #implementation;
  #original;
  #times;
  /** @type {(() => void) | undefined} */
  #unspy;

  constructor(original, implementation, times) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
  }

  get calls() {
    return [...this.#calls];
  }

  callCount() {
    return this.#calls.length;
  }

  mockImplementation(implementation) {
    this.#implementation = implementation;
  }

  mockImplementationOnce(implementation, onCall = this.#calls.length) {
    this.#once.set(onCall, implementation);
  }

  resetCalls() {
    this.#calls = [];
  }

  restore() {
    if (this.#unspy) this.#unspy();
    else this.#implementation = this.#original;
  }

  /** The mock function. `install` puts it in an object, and gives what takes it out. */
  static wrap(original, implementation, { times = Infinity }, install = (_mock) => /** @type {any} */ (undefined)) {
    const context = new MockFunctionContext(original, implementation, times);
    const mock = new Proxy(original, {
      apply: (_, self, values) => context.#record(values, self, undefined),
      construct: (target, values) => context.#record(values, undefined, target),
      get: (target, key, receiver) => (key === 'mock' ? context : Reflect.get(target, key, receiver)),
    });
    context.#unspy = install(mock);
    return mock;
  }

  #record(values, self, target) {
    const number = this.#calls.length;
    const chosen = this.#once.get(number) ?? this.#implementation;
    this.#once.delete(number);
    if (number + 1 === this.#times) this.restore();
    /** @type {any} */
    const call = { arguments: values, error: undefined, result: undefined, target, this: self };
    try {
      call.result = target
        ? (call.this = Reflect.construct(chosen, values, target))
        : Reflect.apply(chosen, self, values);
      return call.result;
    } catch (error) {
      call.error = error;
      throw error;
    } finally {
      this.#calls.push(call);
    }
  }
}

/** The functions among the arguments, and the options that may follow any number of them. */
const split = (values) => ({
  functions: values.filter((value) => typeof value === 'function'),
  options: values.find((value) => typeof value === 'object') ?? {},
});

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  #timers;

  get timers() {
    return (this.#timers ??= new (require('../timers/node.js').MockTimers)());
  }

  fn(...values) {
    const { functions, options } = split(values);
    const [original = function () {}, implementation = original] = functions;
    return this.#kept(MockFunctionContext.wrap(original, implementation, options));
  }

  method(object, key, ...values) {
    const { functions, options } = split(values);
    const part = options.getter ? 'get' : options.setter ? 'set' : 'value';
    const original = functionAt(object, key, part);
    const install = (mock) => replace(object, key, mock, part);
    return this.#kept(MockFunctionContext.wrap(original, functions[0] ?? original, options, install));
  }

  getter(object, key, ...values) {
    return this.method(object, key, ...split(values).functions, { ...split(values).options, getter: true });
  }

  setter(object, key, ...values) {
    return this.method(object, key, ...split(values).functions, { ...split(values).options, setter: true });
  }

  property(object, key, ...value) {
    const context = new (require('./property.js').MockPropertyContext)(object, key, ...value);
    return this.#kept(new Proxy(object, { get: (_, name) => (name === 'mock' ? context : object[name]) }));
  }

  module() {
    unsupported('mock.module');
  }

  restoreAll() {
    for (const mock of this.#mocks) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }

  #kept(mock) {
    this.#mocks.push(mock.mock);
    return mock;
  }
}

module.exports = { MockTracker };
