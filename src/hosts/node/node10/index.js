'use strict';
// Gives a built-in module the members that it had in Node 10.

const LATER = {
  assert: 'Assert CallTracker doesNotMatch match partialDeepStrictEqual',
  async_hooks: 'AsyncLocalStorage executionAsyncResource',
  buffer: 'Blob File atob btoa isAscii isUtf8 resolveObjectURL',
  crypto: 'getRandomValues hash randomInt randomUUID subtle webcrypto',
  events: 'EventEmitterAsyncResource addAbortListener getEventListeners getMaxListeners on setMaxListeners',
  os: 'availableParallelism devNull machine version',
  perf_hooks: 'createHistogram eventLoopUtilization monitorEventLoopDelay timerify',
  path: 'matchesGlob',
  readline: 'promises',
  stream: `addAbortSignal compose destroy duplexPair getDefaultHighWaterMark isDestroyed isDisturbed isErrored
    isReadable isWritable promises setDefaultHighWaterMark`,
  timers: 'promises',
  url: 'URLPattern urlToHttpOptions',
  util: 'MIMEParams MIMEType aborted parseArgs parseEnv stripVTControlCharacters styleText toUSVString',
  zlib: 'crc32',
};

/** What has gone since. */
const EARLIER = {
  util: {
    isBoolean: (value) => typeof value === 'boolean',
    isBuffer: (value) => require('../buffer/index.js').Buffer.isBuffer(value),
    isDate: (value) => value instanceof Date,
    isError: (value) => value instanceof Error,
    isFunction: (value) => typeof value === 'function',
    isNull: (value) => value === null,
    isNullOrUndefined: (value) => value == null,
    isNumber: (value) => typeof value === 'number',
    isObject: (value) => typeof value === 'object' && value !== null,
    isPrimitive: (value) => Object(value) !== value,
    isRegExp: (value) => value instanceof RegExp,
    isString: (value) => typeof value === 'string',
    isSymbol: (value) => typeof value === 'symbol',
    isUndefined: (value) => value === undefined,
  },
};

const done = new Set();

/** Only the first time, so that a program can put its own in their place. */
function asInNode10(name, members) {
  if (done.has(name)) return members;
  done.add(name);
  for (const key of LATER[name]?.split(/\s+/) ?? []) delete members[key];
  return Object.assign(members, EARLIER[name]);
}

/** Leaves these getters to the library alone. A program finds nothing there, and can put its own. */
function keepFromProgram(prototype, names) {
  const { callerName } = require('host:modules');
  for (const name of names.split(' ')) {
    const read = Object.getOwnPropertyDescriptor(prototype, name)?.get;
    Object.defineProperty(prototype, name, {
      get() {
        return callerName().startsWith('loopscope:') ? read?.call(this) : undefined;
      },
      set(value) {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
}

module.exports = { asInNode10, keepFromProgram };
