'use strict';
// What `--stand-ins` invents: names that nothing declares, packages and elements.

const { note, runtime, unsupported } = require('host:core');

/** @type {any} The timers and the console are whichever the runtime has. */
const globals = globalThis;

/** Node's modules, by the names under which people forget to require them or their members. */
const FORGOTTEN = {
  assert: [],
  async_hooks: ['AsyncLocalStorage'],
  crypto: ['pbkdf2', 'randomBytes', 'createHash'],
  events: ['EventEmitter', 'once'],
  fs: ['readFileSync', 'writeFileSync', 'createReadStream', 'createWriteStream'],
  http: [],
  net: [],
  os: [],
  path: [],
  readline: [],
  stream: ['Readable', 'Writable', 'Transform', 'PassThrough', 'pipeline'],
  util: ['promisify', 'inspect'],
  zlib: [],
};

/** Words in the name of what checks a result, or runs a test. An invented one would let any test pass. */
const ASSERTING = /\b(assert\w*|expect|should|equals?|chai)\b/;
const DECLARING = /\b(describe|it|specify|suite|test|ava|qunit|tape|uvu)\b/;

/** How long an invented call takes to answer. */
let answerMs = 0;

/** A stand-in never calls another back, or the two would go on for ever. */
const invented = new WeakSet();

/**
 * Each name is invented, and listed, when the program first reads it.
 * @param {string[]} names
 * @param {number} netMs
 */
function defineNames(names, netMs) {
  answerMs = netMs;
  Object.defineProperty(globalThis, Symbol.for('loopscope.standIn'), { value: inventPackage });
  for (const name of names.filter((name) => !(name in globalThis))) {
    /** @param {unknown} value */
    const set = (value) => void Object.defineProperty(globalThis, name, { value, writable: true, enumerable: true });
    const get = () => {
      const inherited = Object.getPrototypeOf(globalThis);
      if (name in inherited) return Reflect.get(inherited, name, globalThis);
      const [value, description = name] = inventName(name);
      note('StandIn', description);
      set(value);
      return value;
    };
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }
}

/**
 * @param {string} name
 * @returns {[value: unknown, description?: string]}
 */
function inventName(name) {
  if (/^(sleep|delay|wait|pause|timeout)$/.test(name)) return [sleep];
  if (/^(log|print)$/.test(name)) return [globals.console.log, `${name} = console.log`];
  if (runtime === 'browser') return [standIn(name)];
  if (/^(read|write)File$/.test(name)) return [fileCall(name), `${name} = require('fs').${name}`];
  for (const [id, members] of Object.entries(FORGOTTEN)) {
    if (id === name) return [builtIn(id), `${name} = require('${id}')`];
    if (members.some((member) => member === name)) return [builtIn(id)[name], `${name} = require('${id}').${name}`];
  }
  return [standIn(name)];
}

/**
 * The call of `fs` when it is given a callback, else that of `fs/promises`.
 * @param {string} name
 */
function fileCall(name) {
  const fs = builtIn('fs');
  /** @param {unknown[]} values */
  return (...values) => (typeof values.at(-1) === 'function' ? fs : fs.promises)[name](...values);
}

/** @param {string} id */
function builtIn(id) {
  return require('host:modules').requireFrom('/')(id);
}

/**
 * @param {unknown} ms
 * @param {unknown} [value]
 */
function sleep(ms, value) {
  return new Promise((resolve) => globals.setTimeout(resolve, typeof ms === 'number' ? ms : answerMs, value));
}

/** @param {string} specifier */
function inventPackage(specifier) {
  return standIn(specifier);
}

/**
 * Something that has every property, and can be called and constructed.
 * @param {string} name How the program reached it: `axios.get().data`.
 * @param {boolean} [isAnswer] It came from a call, so it can be awaited.
 * @returns {any}
 */
function standIn(name, isAnswer = false) {
  const label = () => `[stand-in ${name}]`;
  /** @type {Promise<unknown> | undefined} */
  let answer;
  // Only a call that someone waits for sets a timer. Any other would keep the loop alive for nothing.
  const answered = () => (answer ??= sleep(answerMs, standIn(name)));
  const known = Object.assign(function () {}, {
    [Symbol.for('nodejs.util.inspect.custom')]: label,
    [Symbol.toPrimitive]: label,
    [Symbol.iterator]: () => [].values(),
    toString: label,
    toJSON: label,
  });
  Object.defineProperty(known, 'name', { value: name.includes('(') ? `[stand-in ${name}.name]` : name });
  const proxy = new Proxy(known, {
    get(target, key) {
      if (typeof key === 'symbol' || Object.hasOwn(target, key) || /^(call|apply|bind|constructor)$/.test(key)) {
        return Reflect.get(target, key);
      }
      if (key === 'then' || key === 'catch' || key === 'finally') {
        return isAnswer ? answered()[key].bind(answered()) : undefined;
      }
      const member = standIn(shortened(`${name}.${key}`));
      Reflect.set(target, key, member);
      return member;
    },
    apply(_, __, values) {
      if (isForTesting(name, values)) unsupported(`a test that rests on an invented ${name}`);
      const result = shortened(`${name}()`);
      const callback = values.at(-1);
      if (typeof callback === 'function' && !invented.has(callback)) {
        const results = takesErrorFirst(callback) ? [null, standIn(result)] : [standIn(result), standIn(result)];
        globals.setTimeout(callback, answerMs, ...results);
      }
      return standIn(result, true);
    },
    construct(target, values, newTarget) {
      const isSubclass = newTarget.prototype !== target.prototype;
      return isSubclass ? Reflect.construct(target, values, newTarget) : standIn(`new ${name}`);
    },
  });
  invented.add(proxy);
  return proxy;
}

/**
 * @param {string} name
 * @param {unknown[]} values what it is called with
 */
function isForTesting(name, values) {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase();
  return (
    ASSERTING.test(words) ||
    (DECLARING.test(words) && values.some((value) => typeof value === 'function' && !invented.has(value)))
  );
}

/** @param {string} name */
function shortened(name) {
  return name.length > 60 ? `…${name.slice(-50)}` : name;
}

/** @param {Function} callback */
function takesErrorFirst(callback) {
  return /^(async\s*)?(function\b[^(]*)?\(?\s*(e|_|err\w*)\s*[,)=]/i.test(String(callback));
}

/**
 * The HTML of the simplest element that a selector finds, if the selector is a simple one.
 * @param {string} selector
 */
function inventElement(selector) {
  const compounds = selector.split(',')[0].match(/(?:\[[^\]]*\]|[^\s>[])+/g) ?? [];
  let html = '';
  for (const compound of compounds.reverse()) {
    const parts = compound.match(/[#.]?[\p{L}\p{N}_-]+|\[[^\]]*\]/gu) ?? [];
    if (parts.join('') !== compound) return undefined;
    const tag = parts.find((part) => /^\w/.test(part)) ?? (/btn|button/i.test(compound) ? 'button' : 'div');
    /** @param {string} sign */
    const having = (sign) => parts.filter((part) => part[0] === sign).map((part) => part.slice(1));
    const attributes = [
      ...having('#').map((id) => ` id="${id}"`),
      having('.').length > 0 ? ` class="${having('.').join(' ')}"` : '',
      ...having('[').map((test) => ` ${test.slice(0, -1).replace(/[~|^$*]=/, '=')}`),
    ];
    html = `<${tag}${attributes.join('')}>${html}</${tag}>`;
  }
  return html || undefined;
}

module.exports = { defineNames, inventPackage, inventElement };
