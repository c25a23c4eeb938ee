'use strict';
// The callback that is running, and when the log must reach the disk.
//
// Nothing warns of SIGKILL, a crash or `worker.terminate()`. So the log is written whenever the loop
// may be about to sleep, and between any two of its callbacks. While little goes on, it is also
// written around each tick and microtask.

const { performance } = require('node:perf_hooks');
const holders = require('./holders.js');
const log = require('./log.js');
const { Ration } = require('./ration.js');

const { Op } = log;

/** What a `BEGIN` event begins. */
const Begin = /** @type {const} */ ({ SCRIPT: 0, PROMISE: 1, RESOURCE: 2, CLOSE: 3, EVENT: 4 });

const timing = performance.nodeTiming;
const spareWrites = new Ration({ atFirst: 300, most: 300, microsEach: 5000 });
const { floor, round } = Math;

const state = {
  /** @type {number} What is running, as a `Begin`; -1 between callbacks. */
  running: -1,
  /** The ticks and microtasks that are known to be queued. */
  queued: 0,
  /** The recorder itself is making promises or timers, which are not logged. */
  isMuted: false,
  /** Called when a callback ends. */
  onEnd: () => {},
  /** Called before an event that the program's own code causes. */
  onEvent: () => {},
};

let loopCount = 0;
let idleMicros = 0;

/**
 * It takes its time from the end of the last callback, or from the loop's turn.
 * @param {number} what A `Begin`.
 * @param {number} id
 * @param {number} type
 */
function begin(what, id, type) {
  if (state.running !== -1) end();
  state.running = what;
  log.add(Op.BEGIN, what, id, type);
  if (isWriteSpare()) log.flush();
}

function end() {
  if (state.running === -1) return;
  log.tick();
  state.onEnd();
  state.running = -1;
  log.add(Op.END, 0, 0, 0);
  if (state.queued <= 0) holders.sweep();
  if (state.queued <= 0 || isWriteSpare()) log.flush();
}

function isWriteSpare() {
  if (!spareWrites.isLeft()) return false;
  spareWrites.spend(1);
  return true;
}

/** The loop itself is about to run a callback. */
function turn() {
  end();
  state.queued = 0;
  log.flush();
  noteLap();
}

/** libuv counts a lap just before it polls, and adds up the time that it sleeps there. */
function noteLap() {
  log.tick();
  const count = /** @type {any} */ (timing).uvMetricsInfo?.loopCount ?? 0;
  if (count === loopCount && count > 0) return;
  const idle = round(timing.idleTime * 1000);
  const slept = idle - idleMicros;
  log.add(Op.LAP, floor(slept / 2 ** 32), count, slept);
  loopCount = count;
  idleMicros = idle;
}

/** After an event outside any callback, nothing else may come to write it. */
function flushIfOutside() {
  if (state.running === -1) log.flush();
}

/**
 * @template T
 * @param {() => T} work
 */
function muted(work) {
  const wasMuted = state.isMuted;
  state.isMuted = true;
  try {
    return work();
  } finally {
    state.isMuted = wasMuted;
  }
}

module.exports = { Begin, begin, end, flushIfOutside, muted, noteLap, state, turn };
