'use strict';
// `node:util`.

const native = require('host:inspect');
const { INSPECT, hide } = require('../../web/globals/platform.js');
const { checkSignal, checkType, coded, invalidArgValue, isNode10 } = require('../errors/index.js');
const { nextTick } = require('../process/next-tick.js');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

/** Set on a function whose callback takes several values: the names to resolve them under. */
const RESULT_NAMES = Symbol.for('nodejs.util.promisify.customArgs');

const ALREADY_PROMISED = 'Calling promisify on a function that returns a Promise is likely a mistake.';

function promisify(original) {
  checkType(original, 'original', 'function');
  const custom = original[PROMISIFIED];
  if (custom) return custom;
  const names = original[RESULT_NAMES];
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      const result = original.call(this, ...args, function settlePromise(error, ...values) {
        if (error) reject(error);
        else resolve(names ? Object.fromEntries(names.map((name, i) => [name, values[i]])) : values[0]);
      });
      if (result instanceof Promise && !isNode10)
        globalThis.process.emitWarning(ALREADY_PROMISED, 'DeprecationWarning', 'DEP0174');
    });
  }
  hide(promisified, PROMISIFIED, promisified);
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}

promisify.custom = PROMISIFIED;

function callbackify(original) {
  checkType(original, 'original', 'function');
  function callbackified(...args) {
    const given = args.pop();
    checkType(given, 'last argument', 'function');
    const callback = given.bind(this);
    original.apply(this, args).then(
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(callback, reason || falsyRejection(reason)),
    );
  }
  hide(callbackified, 'name', `${original.name}Callbackified`);
  hide(callbackified, 'length', original.length + 1);
  return callbackified;
}

function falsyRejection(reason) {
  return Object.assign(coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });
}

/** The older form is `inspect(value, showHidden, depth, colors)`. */
function inspect(value, options, depth, colors) {
  const given = typeof options === 'object' ? options : { showHidden: options, depth, colors };
  return native.inspect(value, given ?? undefined);
}

inspect.custom = INSPECT;
Object.defineProperties(inspect, {
  colors: { get: () => require('./colors.js').colors },
  defaultOptions: {
    get: native.defaultOptions,
    set(options) {
      Object.assign(native.defaultOptions(), options);
    },
  },
});

function inherits(Child, Parent) {
  checkType(Child, 'ctor', 'function');
  checkType(Parent, 'superCtor', 'function');
  hide(Child, 'super_', Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
}

const warnedCodes = new Set();

function deprecate(original, message, code) {
  const key = code ?? Symbol();
  function deprecated(...args) {
    if (!warnedCodes.has(key)) globalThis.process.emitWarning(message, 'DeprecationWarning', code);
    warnedCodes.add(key);
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  deprecated.prototype = original.prototype;
  return deprecated;
}

/** A snippet's output is no terminal, so it gets styles only if it says not to check. */
function styleText(format, text, { validateStream = true } = {}) {
  checkType(text, 'text', 'string');
  const { colors } = require('./colors.js');
  const names = [format].flat().filter((name) => name !== 'none');
  const unknown = names.find((name) => !Object.hasOwn(colors, name));
  if (unknown !== undefined) {
    throw invalidArgValue(
      'format',
      unknown,
      `must be one of: ${Object.keys(colors)
        .map((name) => `'${name}'`)
        .join(', ')}`,
    );
  }
  if (validateStream && !globalThis.process.env.FORCE_COLOR) return text;
  return names.reduceRight((inner, name) => `\x1b[${colors[name][0]}m${inner}\x1b[${colors[name][1]}m`, text);
}

function debuglog(section) {
  const { env, pid } = globalThis.process;
  const name = section.toUpperCase();
  const enabled = (env.NODE_DEBUG ?? '').toUpperCase().split(',').includes(name);
  const log = (...values) => {
    if (enabled) globalThis.process.stderr.write(`${name} ${pid}: ${native.format(undefined, ...values)}\n`);
  };
  return Object.assign(log, { enabled });
}

function parseEnv(text) {
  const entries = text.matchAll(/^\s*(?:export\s+)?([^#=\s]+)[ \t]*=[ \t]*(?:(["'`])([^]*?)\2|([^#\n]*))/gm);
  const valueOf = (quote, inQuotes, bare) =>
    quote === '"' ? inQuotes.replaceAll('\\n', '\n') : (inQuotes ?? bare.trim());
  return Object.fromEntries(
    [...entries].map(([, name, ...rest]) => [name, valueOf(...rest)]).sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}

async function aborted(signal) {
  checkSignal(signal, 'signal');
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
}

module.exports = {
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format: (...values) => native.format(undefined, ...values),
  formatWithOptions: native.format,
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual: (a, b) => require('./equality.js').deeplyEqual(a, b, { strict: true }),
  parseEnv,
  promisify,
  stripVTControlCharacters: native.stripEscapes,
  styleText,
  toUSVString: (text) => `${text}`.toWellFormed(),
  _extend: Object.assign,
  get types() {
    return require('./types.js');
  },
  getCallSites: (count) => require('./call-sites.js').getCallSites(count),
  getSystemErrorMessage: (errno) => require('../fs/errors.js').describeErrno(errno).message,
  getSystemErrorName: (errno) => require('../fs/errors.js').describeErrno(errno).name,
  parseArgs: (config) => require('./arguments.js').parseArgs(config),
  get MIMEParams() {
    return require('./mime.js').MIMEParams;
  },
  get MIMEType() {
    return require('./mime.js').MIMEType;
  },
  get TextDecoder() {
    return require('../../web/encoding/index.js').TextDecoder;
  },
  get TextEncoder() {
    return require('../../web/encoding/index.js').TextEncoder;
  },
};
