'use strict';
// The fixtures of vitest's `test.extend`.

/** @typedef {import('../runner/task.js').Callback} Callback */

/** Those that `fn` takes from its context. vitest too goes by the text of its parameters. */
function takenBy(fn, fixtures) {
  const [parameters] = String(fn).split(')');
  const words = parameters.split(/[^\w$]+/);
  return Object.keys(fixtures).filter((name) => words.includes(name));
}

/** A fixture is a value or a function, alone or in a pair with its options. */
function read(fixture) {
  const hasOptions = Array.isArray(fixture) && ['auto', 'injected', 'scope'].some((it) => it in Object(fixture[1]));
  return hasOptions ? { ...fixture[1], source: fixture[0] } : { source: fixture };
}

/**
 * Sets up what `fn` needs and the context lacks, and then calls it.
 * @param {Function} fn
 * @param {any} context
 * @param {Record<string, any>} fixtures
 * @param {Callback[]} tearDowns gains what ends each, the newest first
 */
async function withFixtures(fn, context, fixtures, tearDowns) {
  const automatic = Object.keys(fixtures).filter((name) => read(fixtures[name]).auto);
  const needed = new Set();
  const need = (name, path = []) => {
    if (path.includes(name)) throw new Error(`the fixture ${name} needs itself`);
    const { source, scope = 'test' } = read(fixtures[name]);
    if (scope !== 'test') require('host:core').unsupported(`a fixture with the scope '${scope}'`);
    const others = typeof source === 'function' ? takenBy(source, fixtures).filter((it) => it !== name) : [];
    others.forEach((other) => need(other, [...path, name]));
    if (!Object.hasOwn(context, name)) needed.add(name);
  };
  [...automatic, ...takenBy(fn, fixtures)].forEach((name) => need(name));
  for (const name of needed) {
    const { source } = read(fixtures[name]);
    context[name] = typeof source === 'function' ? await setUp(source, context, tearDowns) : source;
    tearDowns.unshift({ fn: () => void delete context[name] });
  }
  return fn(context);
}

/** Runs a fixture as far as its `use`. */
function setUp(source, context, tearDowns) {
  const [given, released] = [Promise.withResolvers(), Promise.withResolvers()];
  function use(value) {
    given.resolve(value);
    tearDowns.unshift({ fn: () => (released.resolve(undefined), ended) });
    return released.promise;
  }
  const ended = Promise.try(source, context, use);
  ended.catch(given.reject);
  return given.promise;
}

module.exports = { withFixtures };
