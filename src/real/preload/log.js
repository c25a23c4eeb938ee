'use strict';
// One loop's log: events in numbered segments, of which only the last few are kept, and a file of
// JSON lines that defines the names, scripts and sites that events refer to. `../log/` reads both.

const { Buffer } = require('node:buffer');
const { closeSync, openSync, unlinkSync, writeSync } = require('node:fs');
const { join } = require('node:path');
const { performance } = require('node:perf_hooks');
const { pid } = require('node:process');
const { threadId } = require('node:worker_threads');
const settings = require('./settings.json');

/** An event is four words: its op under a 24-bit site, two operands, and the time. */
const Op = /** @type {const} */ ({
  CLOCK: 1,
  LAP: 2,
  BEGIN: 3,
  END: 4,
  PROMISE: 5,
  SETTLED: 6,
  OUTCOME: 7,
  RESOURCE: 8,
  TIMER: 9,
  INTERVAL: 10,
  NAME: 11,
  HOLD: 12,
  REFRESH: 13,
  GONE: 14,
  WRITE: 15,
  UNCAUGHT: 16,
  UNHANDLED: 17,
  HANDLED_LATE: 18,
  EXIT: 19,
  ENTER: 20,
  LEAVE: 21,
  STATEMENT: 22,
  FOLDED: 23,
  CARRIED: 24,
  OWN_WORK: 25,
});

const EVENT_BYTES = 16;
const BATCH_BYTES = 1 << 17;
/** In UTF-16 units, so that a text always fits into one batch. */
const LONGEST_TEXT = 1 << 15;
const WORD = 2 ** 32;

const { floor } = Math;
const readClock = performance.now.bind(performance);
const bytes = Buffer.alloc(BATCH_BYTES);
const words = new Int32Array(bytes.buffer);
const stem = join(settings.events, `${floor(performance.timeOrigin * 1000)}-${pid}-${threadId}`);

/** @type {Map<string, number>} */
const names = new Map();
let filled = 0;
let micros = 0;
let wraps = 0;
let segment = 0;
let segmentBytes = 0;
let isOpen = true;
let isRotating = false;
let carryOver = () => {};
const definitions = open(`${stem}.jsonl`);
let events = open(`${stem}.0.events`);

/**
 * If the disk is full or the folder is gone, the log ends and the program goes on.
 * @param {string} path
 */
function open(path) {
  try {
    return openSync(path, 'wx', 0o600);
  } catch {
    isOpen = false;
    return -1;
  }
}

/**
 * @param {number} file
 * @param {Buffer} data
 * @param {number} length
 */
function append(file, data, length) {
  try {
    isOpen &&= writeSync(file, data, 0, length) === length;
  } catch {
    isOpen = false;
  }
}

function flush() {
  if (filled === 0) return;
  append(events, bytes, filled * 4);
  segmentBytes += filled * 4;
  filled = 0;
  if (segmentBytes + BATCH_BYTES > settings.segmentBytes && isOpen && !isRotating) rotate();
}

function rotate() {
  segment++;
  segmentBytes = 0;
  try {
    closeSync(events);
    if (segment >= settings.segmentsKept) unlinkSync(`${stem}.${segment - settings.segmentsKept}.events`);
  } catch {
    isOpen = false;
    return;
  }
  events = open(`${stem}.${segment}.events`);
  isRotating = true;
  add(Op.CLOCK, 0, wraps, 0);
  carryOver();
  add(Op.CARRIED, 0, 0, 0);
  flush();
  isRotating = false;
}

/**
 * @param {number} op
 * @param {number} site
 * @param {number} first
 * @param {number} second
 */
function add(op, site, first, second) {
  if (filled * 4 === BATCH_BYTES) flush();
  words[filled] = op | (site << 8);
  words[filled + 1] = first;
  words[filled + 2] = second;
  words[filled + 3] = micros;
  filled += 4;
}

/**
 * An event whose second operand is the length of the text that follows it.
 * @param {number} op
 * @param {number} site
 * @param {number} first
 * @param {string} text Only its first `LONGEST_TEXT` units are kept.
 */
function addText(op, site, first, text) {
  const kept = text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT) : text;
  if (filled * 4 + kept.length * 3 + 2 * EVENT_BYTES > BATCH_BYTES) flush();
  const length = bytes.write(kept, filled * 4 + EVENT_BYTES);
  add(op, site, first, length);
  filled += ((length + EVENT_BYTES - 1) >> 4) * 4;
}

/** Reads the clock, for the events that follow. Returns the microseconds since the loop's start. */
function tick() {
  micros = floor(readClock() * 1000);
  if (micros >= (wraps + 1) * WORD) {
    wraps = floor(micros / WORD);
    add(Op.CLOCK, 0, wraps, 0);
  }
  return micros;
}

/**
 * Does something slow, for which the program is not to be blamed.
 * @template T
 * @param {() => T} work
 */
function ownWork(work) {
  const start = tick();
  try {
    return work();
  } finally {
    add(Op.OWN_WORK, 0, tick() - start, 0);
  }
}

/** @param {object} definition */
function define(definition) {
  const line = Buffer.from(`${JSON.stringify(definition)}\n`);
  append(definitions, line, line.length);
}

/**
 * The number, from 1, by which events refer to a text.
 * @param {string} name
 */
function nameId(name) {
  const MOST_NAMES = 1 << 14;
  let id = names.get(name);
  if (id === undefined) {
    if (names.size === MOST_NAMES) return 0;
    id = names.size + 1;
    names.set(name, id);
    define({ name });
  }
  return id;
}

/** @param {() => void} announce Repeats what a reader must know if all earlier segments are gone. */
function onNewSegment(announce) {
  carryOver = announce;
}

module.exports = {
  LONGEST_TEXT,
  Op,
  add,
  addText,
  define,
  flush,
  nameId,
  now: () => micros,
  onNewSegment,
  ownWork,
  tick,
};
