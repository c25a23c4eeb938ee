'use strict';
// The modules and globals of Node that are not modelled. Each can be loaded and passed around, and
// ends the run, by name, when it is called.

const { unsupported } = require('host:core');
const { version } = require('host:process');
const { lacking } = require('../../web/globals/platform.js');

const MEMBERS = {
  child_process: 'ChildProcess exec execFile execFileSync execSync fork spawn spawnSync',
  cluster: 'Worker disconnect fork on once setupMaster setupPrimary',
  dgram: 'Socket createSocket',
  diagnostics_channel: 'Channel subscribe unsubscribe',
  http2: 'connect createSecureServer createServer getDefaultSettings',
  inspector: 'Session close open url waitForDebugger',
  'inspector/promises': 'Session close open url waitForDebugger',
  punycode: 'decode encode toASCII toUnicode',
  repl: 'REPLServer start',
  sea: 'getAsset isSea',
  sqlite: 'DatabaseSync StatementSync backup',
  test: 'after afterEach before beforeEach describe it mock only run skip suite test todo',
  'test/reporters': 'dot junit lcov spec tap',
  tls: 'Server TLSSocket connect createSecureContext createServer',
  trace_events: 'createTracing getEnabledCategories',
  tty: 'ReadStream WriteStream',
  v8: `deserialize getHeapSnapshot getHeapSpaceStatistics getHeapStatistics queryObjects serialize setFlagsFromString
    writeHeapSnapshot`,
  vm: 'Script compileFunction createContext isContext runInContext runInNewContext runInThisContext',
  wasi: 'WASI',
};

/** What a program may ask in order to find out that it has no use for the rest. */
const ANSWERS = {
  cluster: { isMaster: true, isPrimary: true, isWorker: false, workers: {} },
  diagnostics_channel: { channel: quietChannel, hasSubscribers: () => false, tracingChannel: quietTracing },
  tty: { isatty: () => false },
  v8: { promiseHooks: lacking({}, 'v8.promiseHooks', 'createHook onAfter onBefore onInit onSettled') },
};

/** Nobody can subscribe, so there is nobody to publish to. */
function quietChannel(name) {
  const refused = 'bindStore runStores subscribe traceCallback tracePromise traceSync unsubscribe';
  return lacking({ name, hasSubscribers: false, publish() {} }, 'diagnostics_channel', refused);
}

function quietTracing(name) {
  const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'].map((stage) => [
    stage,
    quietChannel(`tracing:${name}:${stage}`),
  ]);
  return { ...quietChannel(name), ...Object.fromEntries(stages) };
}

const made = new Map();

/** @param {string} name */
function lackingModule(name) {
  const whole = name === 'test' ? refusing('node:test') : {};
  if (!made.has(name)) made.set(name, Object.assign(lacking(whole, name, MEMBERS[name]), ANSWERS[name]));
  return made.get(name);
}

/** @param {string} name */
function refusing(name) {
  return function () {
    unsupported(name);
  };
}

module.exports = {
  WebAssembly: lacking({}, 'WebAssembly', 'Instance Memory Module Table compile instantiate validate'),
  WebSocket: refusing('WebSocket'),
  lackingModule,
  sessionStorage: lacking({}, 'sessionStorage', 'clear getItem key removeItem setItem'),
  navigator: {
    hardwareConcurrency: 4,
    language: 'en-US',
    platform: 'linux',
    userAgent: `Node.js/${parseInt(version)}`,
  },
};
