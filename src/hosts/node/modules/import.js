'use strict';
// Dynamic loading of a module. It takes no turn of the loop, only microtasks, counted on real Node.

const { callerName, internalStep, prepareImport } = require('host:modules');

const STEPS = { toRun: 5, perLevel: 2, toRunAgain: 2, afterRunning: 5, toFail: 4 };

/** The depth of each module that has yet to run. A second request for it cannot overtake the first. */
const loading = new Map();

/**
 * @param {number} _place the probe's number
 * @param {unknown} specifier
 * @param {{ with?: { type?: string } }} [options]
 */
module.exports = function load(_place, specifier, options = undefined) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const caller = callerName();
  try {
    const { name, run, depth = loading.get(name) } = prepareImport(caller, `${specifier}`, options?.with?.type);
    loading.set(name, depth);
    after(depth === undefined ? STEPS.toRunAgain : STEPS.toRun + depth * STEPS.perLevel, () => {
      loading.delete(name);
      try {
        const { namespace, finished } = run();
        if (!finished) return after(STEPS.afterRunning, () => resolve(namespace));
        finished.then(
          () => after(STEPS.afterRunning - 1, () => resolve(namespace)),
          (error) => after(STEPS.afterRunning - 1, () => reject(error)),
        );
      } catch (error) {
        after(STEPS.afterRunning, () => reject(error));
      }
    });
  } catch (error) {
    after(STEPS.toFail, () => reject(error));
  }
  return promise;
};

/**
 * @param {number} steps
 * @param {() => void} action
 */
function after(steps, action) {
  internalStep(function loadModule() {
    if (steps > 1) after(steps - 1, action);
    else action();
  });
}
