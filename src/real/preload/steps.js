'use strict';
// `--steps`: the user's files get probes as they load, and the probes keep a call stack.
// `instrument/portable.rs` says where each call goes.

const { spawnSync } = require('node:child_process');
const Module = require('node:module');
const process = require('node:process');
const functionTexts = require('./function-texts.js');
const { state } = require('./jobs.js');
const log = require('./log.js');
const { patch, programGlobal } = require('./patch.js');
const scripts = require('./scripts.js');

const { Op } = log;

/**
 * One call of one of the user's functions.
 * @typedef {object} Frame
 * @property {number} place The function's probe.
 * @property {number} at The probe at which it stands.
 * @property {number} index Its index in the stack, or -1 while it is suspended.
 * @property {boolean} isShown Its call had a step, so its return gets one.
 */

/** How a frame comes onto the stack, and how it leaves. */
const Way = /** @type {const} */ ({ UNSEEN: 0, CALL: 1, RESUME: 2, RETURN: 1, AWAIT: 2, YIELD: 3 });

/** How often one callback may pass one place before the rest is folded. */
const VISITS_SHOWN = 25;

/** @type {Frame[]} */
const stack = [];
/** @type {number[]} By probe: the number of the callback that last passed it, and how often. */
const visitors = [];
/** @type {number[]} */
const visits = [];
let callback = 1;
/** How many frames the log knows of. The others are logged only once an event needs them. */
let logged = 0;
let folded = 0;

/** @param {number} place */
function isShown(place) {
  if (visitors[place] !== callback) {
    visitors[place] = callback;
    visits[place] = 0;
  }
  return visits[place]++ < VISITS_SHOWN;
}

/** Brings the log up to date with the stack. */
function catchUp() {
  for (; logged < stack.length; logged++) log.add(Op.ENTER, Way.UNSEEN, stack[logged].place, stack[logged].at);
  if (folded > 0) log.add(Op.FOLDED, 0, folded, stack.at(-1)?.at ?? -1);
  folded = 0;
}

/**
 * @param {Frame} frame
 * @param {number} way
 */
function push(frame, way) {
  frame.isShown = isShown(way === Way.CALL ? frame.place : frame.at);
  if (frame.isShown) {
    log.tick();
    catchUp();
    log.add(Op.ENTER, way, frame.place, frame.at);
    logged++;
  }
  frame.index = stack.push(frame) - 1;
}

/** @param {number} way */
function pop(way) {
  const frame = stack[stack.length - 1];
  const isSeen = way === Way.AWAIT || (way !== Way.UNSEEN && frame.isShown);
  if (isSeen) {
    log.tick();
    catchUp();
  }
  if (logged === stack.length) {
    log.add(Op.LEAVE, isSeen ? way : Way.UNSEEN, frame.place, frame.at);
    logged--;
  }
  frame.index = -1;
  stack.pop();
}

/**
 * Makes a frame the top of the stack, whatever a throw or a resumption has done unseen.
 * @param {Frame} frame
 */
function arrive(frame) {
  if (frame.index < 0) push(frame, Way.RESUME);
  while (stack.length > frame.index + 1) pop(Way.UNSEEN);
}

/** @param {number} way */
function suspender(way) {
  return (/** @type {Frame} */ frame, /** @type {number} */ place, /** @type {unknown} */ value) => {
    arrive(frame);
    frame.at = place;
    pop(way);
    return value;
  };
}

const probes = {
  /** @param {number} place */
  enter(place) {
    const frame = { place, at: place, index: -1, isShown: false };
    push(frame, Way.CALL);
    return frame;
  },
  /** @param {Frame} frame */
  leave(frame) {
    arrive(frame);
    pop(Way.RETURN);
  },
  /**
   * @param {Frame} frame
   * @param {number} place
   */
  step(frame, place) {
    arrive(frame);
    if (isShown(place)) {
      log.tick();
      catchUp();
      log.add(Op.STATEMENT, 0, place, 0);
    } else {
      folded++;
    }
    frame.at = place;
  },
  awaits: suspender(Way.AWAIT),
  yields: suspender(Way.YIELD),
  iterates: suspender(Way.UNSEEN),
  /**
   * @param {Frame} frame
   * @param {unknown} value
   */
  resume(frame, value) {
    arrive(frame);
    return value;
  },
};

/**
 * @param {string} prober
 * @param {string} path
 * @param {string} source
 * @returns {string} The source with probes or, if it cannot take them, as it was.
 */
function withProbes(prober, path, source) {
  const text = scripts.read(path);
  // Another loader may have compiled it.
  if (text === undefined || text.replace(/^\ufeff/, '') !== source.replace(/^\ufeff/, '')) return source;
  const known = probed.get(path);
  if (known?.text === text) return known.code;

  const firstProbe = visits.length;
  const stripped = /\.[cm]?ts$/.test(path) ? withoutTypes(text) : undefined;
  const options = { input: stripped ?? text, encoding: /** @type {const} */ ('utf8'), maxBuffer: Infinity };
  const { status, stdout } = spawnSync(prober, ['probe', String(firstProbe)], options);
  if (status !== 0) return source;
  const { pieces, count } = JSON.parse(stdout);
  const code = pieces.flat().join('');
  for (let added = 0; added < count; added++) visitors[visits.push(0) - 1] = 0;
  scripts.defineProbed(path, text, firstProbe, stripped);
  probed.set(path, { text, code });
  functionTexts.addFile(code, pieces);
  return code;
}

/**
 * Node blanks the types out, so that all else stays where it is.
 * @param {string} text
 */
function withoutTypes(text) {
  const { emitWarning } = process;
  // It warns that it is experimental, which the program did not ask to hear.
  process.emitWarning = () => {};
  try {
    return /** @type {any} */ (Module).stripTypeScriptTypes(text);
  } catch {
    return undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** @type {Map<string, { text: string, code: string }>} */
const probed = new Map();

/** @param {string} prober */
function listen(prober) {
  Object.defineProperty(programGlobal, '$ls', { value: probes });
  functionTexts.hideProbes();
  state.onEvent = catchUp;
  state.onEnd = () => {
    catchUp();
    while (stack.length > 0) pop(Way.UNSEEN);
    callback++;
  };

  const { registerHooks } = /** @type {any} */ (Module);
  if (registerHooks) {
    registerHooks({
      load(/** @type {string} */ url, /** @type {unknown} */ context, /** @type {Function} */ next) {
        const loaded = next(url, context);
        const path = scripts.pathOf(url);
        const isCode = loaded.source != null && !['json', 'wasm'].includes(loaded.format);
        if (!isCode || !scripts.isOwn(path)) return loaded;
        const source = require('node:buffer').Buffer.from(loaded.source).toString();
        return { ...loaded, source: log.ownWork(() => withProbes(prober, path, source)) };
      },
    });
    return;
  }
  // Before Node 22.15 only CommonJS can be reached without another thread.
  patch(Module.prototype, '_compile', (compile) => {
    /** @this {unknown} */
    return function (/** @type {string} */ source, /** @type {string} */ path, /** @type {unknown[]} */ ...rest) {
      const code = scripts.isOwn(path) ? log.ownWork(() => withProbes(prober, path, source)) : source;
      return compile.call(this, code, path, ...rest);
    };
  });
}

module.exports = { listen };
