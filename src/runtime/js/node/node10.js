'use strict';
// Takes from a built-in module what came after Node 10.

const LATER = {
  assert: 'Assert CallTracker doesNotMatch match partialDeepStrictEqual',
  async_hooks: 'AsyncLocalStorage executionAsyncResource',
  buffer: 'Blob File atob btoa isAscii isUtf8 resolveObjectURL',
  crypto: 'getRandomValues hash randomInt randomUUID subtle webcrypto',
  events: 'EventEmitterAsyncResource addAbortListener getEventListeners getMaxListeners on setMaxListeners',
  os: 'availableParallelism devNull machine version',
  perf_hooks: 'createHistogram eventLoopUtilization monitorEventLoopDelay timerify',
  readline: 'promises',
  stream: `addAbortSignal compose destroy duplexPair getDefaultHighWaterMark isDestroyed isDisturbed isErrored
    isReadable isWritable promises setDefaultHighWaterMark`,
  timers: 'promises',
  url: 'URLPattern urlToHttpOptions',
  util: 'aborted parseArgs parseEnv stripVTControlCharacters styleText toUSVString',
  zlib: 'crc32',
};

const done = new Set();

/** Only the first time, so that a program can put its own in their place. */
module.exports = function asInNode10(name, members) {
  if (!done.has(name)) for (const key of LATER[name]?.split(/\s+/) ?? []) delete members[key];
  done.add(name);
  return members;
};
