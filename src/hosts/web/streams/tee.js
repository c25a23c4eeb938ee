'use strict';
// `tee`: two streams that each get every chunk.

const { isBrowser } = require('../globals/platform.js');
const { inMicrotask } = require('./shared.js');
const { ReadSide } = require('./read-side.js');

/** @param {ReadSide} trunk which is locked */
function tee(trunk) {
  const reasons = new Map();
  const cancelled = Promise.withResolvers();
  let isReading = false;

  function endBranches(end) {
    branches.forEach(end);
    if (reasons.size < 2) cancelled.resolve(undefined);
  }

  const closeBranches = () => endBranches((branch) => branch.close());
  const read = {
    chunk: (value) =>
      inMicrotask(function copyChunk() {
        isReading = false;
        for (const branch of branches) branch.add(value);
      }),
    end: () => (isBrowser ? closeBranches() : globalThis.process.nextTick(closeBranches)),
    fail() {},
  };

  function pull() {
    if (!isReading) {
      isReading = true;
      trunk.take(read);
    }
    return Promise.resolve();
  }

  function cancel(side, reason) {
    if (reasons.set(side, reason).size === 2) cancelled.resolve(trunk.cancel([reasons.get(0), reasons.get(1)]));
    return cancelled.promise;
  }

  const branches = [0, 1].map((side) => new ReadSide({ pull, cancel: (reason) => cancel(side, reason) }).start());
  trunk.lock?.promise.then(undefined, (error) => endBranches((branch) => branch.fail(error)));
  return branches;
}

module.exports = { tee };
