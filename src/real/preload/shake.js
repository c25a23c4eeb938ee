'use strict';
// Seeded delays, each of which a busy machine or a slow disk could also cause: the thread stalls as
// a timer or an immediate is set, and a result from the thread pool comes late.

const fs = require('node:fs');
const { execPath } = require('node:process');
const { setTimeout } = require('node:timers');
const { Entry, Tag, Type } = require('./entries.js');
const jobs = require('./jobs.js');
const log = require('./log.js');
const { patch, programGlobal } = require('./patch.js');
const { Ration } = require('./ration.js');
const resources = require('./resources.js');
const { capture, isOwnSite, rations } = require('./sites.js');

const { apply } = Reflect;
const { access } = fs;
const { Promise: ProgramPromise } = programGlobal;

/** Races have different margins, so each seed has one of these as its longest delay, in ms. */
const SCALES = [4, 16, 64];
/** The property in which each type of request keeps its callback. */
const CALLBACKS = new Map([
  ['FSREQCALLBACK', 'oncomplete'],
  ['GETADDRINFOREQWRAP', 'oncomplete'],
  ['GETNAMEINFOREQWRAP', 'oncomplete'],
]);

/** Milliseconds of delay, so that a program with many timers still ends soon. */
const patience = new Ration({ atFirst: 1000, most: 1000, microsEach: 4000 });
const cell = new Int32Array(new SharedArrayBuffer(4));
let randomState = 0;
let scale = 0;

/** A number from 0 up to 1: a counter, scrambled. */
function random() {
  randomState = (randomState + 0x9e3779b9) | 0;
  let mixed = Math.imul(randomState ^ (randomState >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

/** In milliseconds. Half of them are 0. */
function nextDelay() {
  const delay = Math.max(0, random() * 2 - 1) * scale;
  if (!patience.isLeft()) return 0;
  patience.spend(delay);
  return delay;
}

/**
 * Straight from a timer, a result would arrive in the wrong phase. So it goes through the pool again.
 * @param {number} delay
 * @param {() => void} deliver
 * @param {Entry | null} entry What the log is to say has arrived.
 */
function deliverLate(delay, deliver, entry) {
  const throughPool = () => {
    resources.disguiseNext(entry);
    jobs.muted(() => access(execPath, deliver));
  };
  jobs.muted(() => setTimeout(throughPool, delay));
}

/**
 * @param {any} request
 * @param {string} key
 * @param {number} delay
 */
function holdBack(request, key, delay) {
  const entry = Tag.get(request) ?? null;
  Tag.set(request, null);
  /** @type {Function} */
  let callback;
  const held = (/** @type {unknown[]} */ ...result) =>
    deliverLate(delay, () => apply(callback, request, result), entry);
  Object.defineProperty(request, key, {
    get: () => held,
    set(given) {
      callback = given;
    },
  });
}

/** @param {Function} call One of `fs.promises`. */
function holdingBack(call) {
  /** @this {unknown} */
  return function calling(/** @type {unknown[]} */ ...given) {
    const site = capture(rations.task, calling);
    const delay = isOwnSite(site) ? nextDelay() : 0;
    const result = apply(call, this, given);
    if (delay === 0 || !(result instanceof ProgramPromise)) return result;
    const entry = new Entry(Type.of('FSREQPROMISE', {}), site);
    entry.announce(result, site);
    return new ProgramPromise((/** @type {Function} */ resolve, /** @type {Function} */ reject) => {
      const late = (/** @type {Function} */ settle) => (/** @type {unknown} */ outcome) =>
        deliverLate(delay, () => settle(outcome), entry);
      jobs.muted(() => result.then(late(resolve), late(reject)));
    });
  };
}

/** @param {number} seed */
function listen(seed) {
  randomState = Math.imul(seed, 0x632be5ab);
  scale = SCALES[seed % SCALES.length];
  // Only what the user's code brings about draws a number, so a test runner's own work shifts none.
  resources.whenCreated((type, resource, site) => {
    if (!isOwnSite(site)) return;
    const key = CALLBACKS.get(type);
    if (key) {
      const delay = nextDelay();
      if (delay > 0) holdBack(resource, key, delay);
    } else if (type === 'Timeout' || type === 'Immediate') {
      log.ownWork(() => Atomics.wait(cell, 0, 0, nextDelay()));
    }
  });
  for (const name of Object.keys(fs.promises)) patch(fs.promises, name, holdingBack);
}

module.exports = { listen };
