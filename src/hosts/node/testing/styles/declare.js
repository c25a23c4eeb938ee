'use strict';
// `describe`, `it` and the hooks, as jest and vitest both spell them.

const { format, inspect } = require('host:inspect');
const { place } = require('host:io');
const { root } = require('../runner/task.js');

/**
 * @typedef {import('../runner/task.js').Options} Options
 * @typedef {import('../runner/task.js').Task} Task
 */

/** The suite whose body is running. */
let current = root;

/** Makes `suite` the one that declarations go into, and gives the one that was. */
function collectInto(/** @type {Task} */ suite) {
  const outer = current;
  current = suite;
  return outer;
}

/**
 * @param {'suite' | 'test'} kind
 * @param {Record<string, Options>} modifiers such as `skip` in `it.skip`
 * @param {(task: Task) => void} [declared]
 * @param {Options} [chosen]
 * @returns {any}
 */
function declarer(kind, modifiers, declared, chosen = {}) {
  function declare(title, ...rest) {
    if (root.hasStarted) throw new Error(`a ${kind} cannot be declared inside a test or a hook`);
    const { fn, options } = readArguments(rest);
    const name = typeof title === 'function' ? title.name : String(title);
    const task = current.add(kind, name, { ...chosen, ...options, ...(fn ? {} : { todo: true }) }, fn);
    declared?.(task);
  }
  const modified = (options) => declarer(kind, modifiers, declared, { ...chosen, ...options });
  for (const [name, options] of Object.entries(modifiers)) {
    Object.defineProperty(declare, name, { get: () => modified(options) });
  }
  const forRows = (bind) =>
    function each(table, ...cells) {
      const rows = table.raw ? rowsOfTemplate(table, cells) : table;
      return (title, ...rest) => {
        const { fn, options } = readArguments(rest);
        const areLists = rows.every(Array.isArray);
        rows.forEach((row, index) => {
          const values = areLists ? row : [row];
          declare(titleFor(title, values, index), options, fn && bind(fn, values, row));
        });
      };
    };
  return Object.assign(declare, {
    each: forRows((fn, values) =>
      fn.length > values.length && kind === 'test' ? (done) => fn(...values, done) : () => fn(...values),
    ),
    for: forRows((fn, values, row) => Object.assign((context) => fn(row, context), { toString: () => `${fn}` })),
    extend: (fixtures) => modified({ fixtures: { ...chosen['fixtures'], ...fixtures } }),
    skipIf: (condition) => modified(condition ? { skip: true } : {}),
    runIf: (condition) => modified(condition ? {} : { skip: true }),
  });
}

/** The function, the options and the timeout may come in any order. */
function readArguments(/** @type {any[]} */ values) {
  const timeout = values.find((value) => typeof value === 'number');
  const options = values.find((value) => typeof value === 'object');
  return { fn: values.find((value) => typeof value === 'function'), options: { timeout, ...options } };
}

/** The first line of the template names the columns. */
function rowsOfTemplate([heading], cells) {
  const columns = heading.split('|').map((name) => name.trim());
  return Array.from({ length: cells.length / columns.length }, (_, row) =>
    Object.fromEntries(columns.map((name, column) => [name, cells[row * columns.length + column]])),
  );
}

function titleFor(title, values, index) {
  const left = [...values];
  const fill = (mark) => {
    if (mark === '%%') return '%';
    if (mark === '%#' || mark === '$#') return String(index);
    if (mark === '%$') return String(index + 1);
    if (mark[0] === '%') return mark === '%p' ? inspect(left.shift()) : format(undefined, mark, left.shift());
    const [first, ...path] = mark.slice(1).split('.');
    if (!(first in Object(values[0]))) return mark;
    return format(
      undefined,
      '%s',
      path.reduce((value, key) => value?.[key], values[0][first]),
    );
  };
  return String(title).replace(/%[sdifjoOp#$%]|\$#|\$\w+(?:\.\w+)*/g, fill);
}

/** @param {import('../runner/task.js').HookKind} kind */
const hook = (kind) => (fn, timeout) => {
  if (typeof fn !== 'function') throw new TypeError(`${kind} needs a function`);
  current.hooks[kind].push({ fn, timeout, place: place() });
};

const hooks = {
  beforeAll: hook('beforeAll'),
  beforeEach: hook('beforeEach'),
  afterEach: hook('afterEach'),
  afterAll: hook('afterAll'),
};

/** Both compile a file's imports away, so an ES module has what CommonJS has. */
function prepareProcess() {
  const { argv, env } = globalThis.process;
  const [__filename, __dirname] = [argv[1], require('../../path/index.js').dirname(argv[1])];
  Object.assign(globalThis, { __dirname, __filename, require: require('host:modules').requireFrom(__filename) });
  env.NODE_ENV ??= 'test';
}

module.exports = { collectInto, declarer, hooks, prepareProcess };
