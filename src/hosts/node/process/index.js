'use strict';
// The parts of `process` besides `nextTick`, added when the program first asks for one of them.
// Like `os`, it describes an invented machine.

const { note, now, runtime } = require('host:core');
const { args, exit, mainPath, process, setCaptorFinder, version } = require('host:process');
const { hide, lacking } = require('../../web/globals/platform.js');
const EventEmitter = require('../events/index.js');

const EXECUTABLE = '/usr/bin/node';
const MIB = 2 ** 20;
/** The monotonic clock starts with the machine, not with the process. */
const BOOT_NS = 3_600_000_000_000;
const PARTS = {
  node: { v8: '13.6.233.17-node.49', uv: '1.52.1' },
  node26: { v8: '14.6.202.34-node.34', uv: '1.52.1' },
  node10: { v8: '6.8.275.32-node.58', uv: '1.39.0' },
};

const errors = () => require('../errors/index.js');
const nanoseconds = () => BOOT_NS + Math.round(now() * 1e6);

function hrtime(time = [0, 0]) {
  if (!Array.isArray(time)) throw errors().invalidArgType('time', 'an instance of Array', time);
  if (time.length !== 2 && runtime !== 'node10') throw errors().outOfRange('time', '2', time.length);
  if (time.length !== 2)
    throw errors().coded(
      TypeError,
      'ERR_INVALID_ARRAY_LENGTH',
      `The array "time" (length ${time.length}) must be of length 2.`,
    );
  const [seconds, nanos] = time;
  const since = nanoseconds() - seconds * 1e9 - nanos;
  return [Math.floor(since / 1e9), since % 1e9];
}

function memoryUsage() {
  note('MadeUp', 'process.memoryUsage()');
  const usage = { rss: 40 * MIB, heapTotal: 6 * MIB, heapUsed: 4 * MIB, external: MIB };
  return runtime === 'node10' ? usage : { ...usage, arrayBuffers: 0 };
}

/** Old packages take one of Node's internals as they load, and seldom use it. */
function binding(name) {
  return new Proxy({}, { get: (_, key) => lacking({}, `process.binding('${name}')`, String(key))[key] });
}

function chdir(folder) {
  errors().checkType(folder, 'directory', 'string');
  const disk = require('host:disk');
  require('../fs/errors.js').syscall('chdir', [disk.cwd(), folder], () => disk.chdir(folder));
}

function getBuiltinModule(id) {
  const { createRequire, isBuiltin } = require('../modules/module.js');
  return isBuiltin(id) ? createRequire(mainPath)(id) : undefined;
}

/** `process.ref` and `process.unref`. */
const referrer = (name) => (handle) => void (handle?.[Symbol.for(`nodejs.${name}`)] ?? handle?.[name])?.call(handle);

const getActiveResourcesInfo = () => require('host:activity').resources();

let captor = null;

function setUncaughtExceptionCaptureCallback(callback) {
  if (callback !== null && typeof callback !== 'function') {
    throw errors().invalidArgType('fn', 'of type function or null', callback);
  }
  if (callback && captor) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw errors().coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  captor = callback;
  setCaptorFinder(() => captor);
}

let exitCode;
let isExiting = false;

function setExitCode(code) {
  const value = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code)) ? Number(code) : code;
  if (runtime !== 'node10' && value != null && !Number.isInteger(value)) errors().checkInteger(value, 'code');
  exitCode = value ?? undefined;
}

const prototype = Object.create(EventEmitter.prototype);
hide(prototype, 'constructor', function process() {});
Object.setPrototypeOf(process, prototype);
Reflect.apply(EventEmitter, process, []);
hide(process, Symbol.toStringTag, 'process');

Object.assign(process, {
  arch: 'x64',
  argv: [EXECUTABLE, mainPath, ...args],
  argv0: 'node',
  binding,
  chdir,
  cpuUsage: ({ user } = { user: 0 }) => ({
    user: Math.round((now() - require('host:activity').idleTime()) * 1000) - user,
    system: 0,
  }),
  cwd: () => require('host:disk').cwd(),
  emitWarning: (...details) => Reflect.apply(require('./warnings.js').emitWarning, undefined, details),
  env: require('./environment.js'),
  execArgv: [],
  execPath: EXECUTABLE,
  exit,
  features: {},
  getegid: () => 1000,
  geteuid: () => 1000,
  getgid: () => 1000,
  getuid: () => 1000,
  hasUncaughtExceptionCaptureCallback: () => captor !== null,
  hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
  kill: (pid, signal) => require('./signals.js').kill(pid, signal),
  memoryUsage: Object.assign(memoryUsage, { rss: () => memoryUsage().rss }),
  openStdin: () => process.stdin.resume(),
  pid: 4242,
  platform: 'linux',
  ppid: 4241,
  release: { name: 'node' },
  setUncaughtExceptionCaptureCallback,
  title: 'node',
  umask: () => 0o22,
  uptime: () => now() / 1000,
  version: `v${version}`,
  versions: { node: version, ...PARTS[runtime] },
  _rawDebug: (...values) =>
    require('host:core').print('stderr', `${require('host:inspect').format(undefined, ...values)}\n`),
  ...(runtime === 'node10'
    ? {}
    : { getActiveResourcesInfo, getBuiltinModule, ref: referrer('ref'), unref: referrer('unref') }),
});

Object.defineProperty(process, 'exitCode', { get: () => exitCode, set: setExitCode, enumerable: true });
Object.defineProperty(process, '_exiting', {
  get: () => isExiting,
  set(value) {
    isExiting = Boolean(value);
  },
  enumerable: true,
});
Object.defineProperty(process, 'mainModule', {
  get: () => require('host:modules').requireFrom(mainPath)['main'],
  configurable: true,
});
for (const name of ['stdin', 'stdout', 'stderr']) {
  Object.defineProperty(process, name, {
    get: () => require('./stdio.js')[name](),
    enumerable: true,
    configurable: true,
  });
}

lacking(process, 'process', '_getActiveHandles _getActiveRequests _tickCallback');
require('../modules/complete.js').complete('process', process);

process.on('warning', function printWarning(warning) {
  require('./warnings.js').printWarning(warning);
});

module.exports = process;
