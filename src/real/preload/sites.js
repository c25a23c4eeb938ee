'use strict';
// Where the program stands. A stack costs as much as a hundred other events, so stacks are rationed.

const log = require('./log.js');
const { Ration } = require('./ration.js');
const { knownScript, scriptOf, startsInProject } = require('./scripts.js');
const settings = require('./settings.json');

/**
 * @typedef {object} Site
 * @property {number[][]} frames The user's, innermost first: script, line and column.
 * @property {string} [builtin] The method that was called, where it is V8's own: `then`, `all`.
 * @property {string} [api] What the user's code called, where that is Node's or a package's.
 * @property {string} [owner] The package that was at work.
 */

const USUAL_DEPTH = 16;
const FULL_DEPTH = 100;
/** After so many microseconds without an event, it matters where the code has got to. */
const LONG_SILENCE = 10_000;
const MOST_SITES = 1 << 16;

// Rations are counted in frames, each of which takes a few microseconds.
/** What a stack costs before its first frame. */
const BASE_COST = 3;
/** What is earned by finding a line of the user's for the first time. */
const DISCOVERY = 300;
/** While stock is short and none of the user's code shows up, one event in so many is looked at. */
const SPOT_CHECK = 32;

/** A test runner does much of its own before the first test, and is slow anyway. */
const stock = startsInProject ? 4000 : 300_000;
const terms = { atFirst: stock, most: 8 * stock, microsEach: 1000 };
/** A flood of promises or ticks must leave a timer, a server or a write its line. */
const rations = { micro: new Ration(terms), task: new Ration(terms), rare: new Ration(terms) };

/** @type {Map<string, number>} */
const ids = new Map();
/** @type {boolean[]} By site. */
const owned = [false];
/** @type {Set<string>} */
const discovered = new Set();
/** Events since the user's code was last seen. */
let misses = 0;

const ContextError = Error;
ContextError.prepareStackTrace = (/** @type {Error} */ _error, /** @type {unknown} */ frames) => frames;

/**
 * The site of the event that is about to be logged, or 0 if it was not captured.
 * @param {Ration} ration
 * @param {Function} hook The recorder's outermost function on the stack.
 */
function capture(ration, hook) {
  const before = log.now();
  const now = log.tick();
  if (settings.allLines || now - before > LONG_SILENCE) return takeStack(undefined, hook);
  if (!ration.isLeft()) return 0;
  const isWorthIt = ration.isAmple() || ration === rations.rare || misses < SPOT_CHECK || misses % SPOT_CHECK === 0;
  misses++;
  return isWorthIt ? takeStack(ration, hook) : 0;
}

/**
 * @param {Ration | undefined} ration
 * @param {Function} hook
 */
function takeStack(ration, hook) {
  /** @type {{ stack?: NodeJS.CallSite[] }} */
  const holder = {};
  ContextError.stackTraceLimit = !ration || ration.isAmple() ? FULL_DEPTH : USUAL_DEPTH;
  ContextError.captureStackTrace(holder, hook);
  const { stack } = holder;
  // While V8 words another stack, it gives text.
  if (typeof stack !== 'object') return 0;
  ration?.spend(BASE_COST + stack.length);
  const id = idOf(describe(stack));
  if (owned[id]) misses = 0;
  return id;
}

/** @param {NodeJS.CallSite[]} stack */
function describe(stack) {
  /** @type {Site} */
  const site = { frames: [] };
  /** @type {NodeJS.CallSite | undefined} */
  let builtin;
  /** @type {NodeJS.CallSite | undefined} */
  let called;
  let isOnTop = true;
  for (const frame of stack) {
    // These are not on the stack: they wait for it.
    if (frame.isAsync()) break;
    const name = frame.getFileName();
    if (!name) {
      if (isOnTop) builtin = frame;
      continue;
    }
    isOnTop = false;
    const { id, owner } = scriptOf(name, frame);
    if (id) site.frames.push([id, frame.getLineNumber() ?? 0, frame.getColumnNumber() ?? 0]);
    else if (site.frames.length === 0) {
      called = frame;
      if (owner) site.owner ??= owner;
    }
  }
  if (builtin) site.builtin = builtin.getFunctionName() ?? '';
  if (called && site.frames.length > 0) site.api = apiName(called);
  return site;
}

/**
 * As the user would write it: `fs.readFile`, `query`.
 * @param {NodeJS.CallSite} frame
 */
function apiName(frame) {
  const name = frame.getFunctionName()?.replace(/.*[. ]/, '') ?? '';
  const module = /^node:(?:internal\/)?(fs|dns|crypto|zlib)\b/.exec(frame.getFileName() ?? '')?.[1];
  return module && name ? `${module}.${name}` : name;
}

/** @param {Site} site */
function idOf(site) {
  const key = JSON.stringify(site);
  let id = ids.get(key);
  if (id === undefined) {
    if (ids.size === MOST_SITES) return 0;
    id = ids.size + 1;
    ids.set(key, id);
    owned.push(site.frames.length > 0);
    log.define({ site });
    if (site.frames.length > 0) reward(String(site.frames[0]));
  }
  return id;
}

/** @param {string} position */
function reward(position) {
  if (discovered.has(position)) return;
  discovered.add(position);
  for (const ration of Object.values(rations)) ration.spend(-DISCOVERY);
}

/**
 * The user's line in an error's own stack, which is text by now.
 * @param {string} stack
 */
function siteInText(stack) {
  for (const [, name, line, column] of stack.matchAll(/^ +at (?:.*? \()?(.+):(\d+):(\d+)\)?$/gm)) {
    const script = knownScript(name);
    if (script?.id) {
      return script.keepsLines ? idOf({ frames: [[script.id, Number(line), Number(column)]] }) : 0;
    }
  }
  return 0;
}

/** @param {number} site */
function isOwnSite(site) {
  return owned[site];
}

module.exports = { capture, isOwnSite, rations, siteInText };
