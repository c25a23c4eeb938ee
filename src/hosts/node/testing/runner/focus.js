'use strict';
// Which tests `skip` and `only` leave to run.

/** @typedef {import('./task.js').Task} Task */

/** @param {Task} task @returns {boolean} */
const isFocused = (task) => Boolean(task.options.only) || task.children.some(isFocused);

/** @type {WeakMap<Task, { among: number, hasFocus: boolean }>} */
const known = new WeakMap();

/** @param {Task} suite */
function hasFocusedChild(suite) {
  const among = suite.children.length;
  if (known.get(suite)?.among !== among) known.set(suite, { among, hasFocus: suite.children.some(isFocused) });
  return known.get(suite)?.hasFocus;
}

/** Whether it is marked to be skipped, or `only` has picked one of its siblings instead. */
function isLeftOut(/** @type {Task} */ task) {
  return Boolean(task.options.skip || (task.parent && hasFocusedChild(task.parent) && !isFocused(task)));
}

/**
 * jest and vitest also skip a `todo`, and a suite with nothing in it to run.
 * @param {Task} task
 * @returns {boolean}
 */
function hasNothingToRun(task) {
  return (
    isLeftOut(task) || Boolean(task.options.todo) || (task.kind === 'suite' && task.children.every(hasNothingToRun))
  );
}

module.exports = { hasNothingToRun, isLeftOut };
