'use strict';
// `setInterval` of `node:timers/promises`. It awaits, and so is slow to load.

const native = require('host:originals');
const { AbortError } = require('../errors/index.js');

/** A wrong argument rejects the first `next`, so the options are checked only then. */
async function* setInterval(checkedOptions, delay, value) {
  const { signal, ref } = checkedOptions();
  let beatsOwed = 0;
  let wake;
  const timer = native.setInterval(function beat() {
    beatsOwed++;
    wake?.();
    wake = undefined;
  }, delay);
  if (!ref) timer.unref();
  const onAbort = () => {
    native.clearTimeout(timer);
    wake?.(Promise.reject(new AbortError(signal)));
  };
  if (signal) require('../events/waiting.js').addAbortListener(signal, onAbort);
  try {
    while (!signal?.aborted) {
      if (beatsOwed === 0) await new Promise((resolve) => (wake = resolve));
      for (; beatsOwed > 0; beatsOwed--) yield value;
    }
    throw new AbortError(signal);
  } finally {
    native.clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
  }
}

module.exports = { setInterval };
