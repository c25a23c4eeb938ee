'use strict';
// The events of `process`: errors, unhandled rejections and the exit. A listener of ours could be
// counted or removed by the program, so `emit` is wrapped instead.

const process = require('node:process');
const { inspect, types } = require('node:util');
const holders = require('./holders.js');
const jobs = require('./jobs.js');
const log = require('./log.js');
const { patch } = require('./patch.js');
const promises = require('./promises.js');
const { capture, rations, siteInText } = require('./sites.js');

const { Op } = log;
const { Begin, state } = jobs;
const { apply } = Reflect;

const LONGEST_MESSAGE = 500;

let hasExited = false;

/** @param {any} error */
function messageOf(error) {
  try {
    const text = types.isNativeError(error)
      ? `${error.name}: ${error.message}`
      : inspect(error, { depth: 0, customInspect: false, breakLength: Infinity });
    return text.slice(0, LONGEST_MESSAGE);
  } catch {
    return '';
  }
}

/** @param {any} error */
function siteOf(error) {
  try {
    return types.isNativeError(error) ? siteInText(String(error.stack)) : 0;
  } catch {
    return 0;
  }
}

/**
 * @param {unknown} event
 * @param {any[]} given
 * @param {Function} hook
 */
function note(event, [first, second], hook) {
  if (event === 'uncaughtExceptionMonitor') {
    const isHeard = process.listenerCount('uncaughtException') > 0 || process.hasUncaughtExceptionCaptureCallback();
    const how = (isHeard ? 0 : 1) | (second === 'unhandledRejection' ? 2 : 0);
    log.tick();
    log.addText(Op.UNCAUGHT, siteOf(first), how, messageOf(first));
  } else if (event === 'unhandledRejection') {
    log.tick();
    log.addText(Op.UNHANDLED, siteOf(first), promises.idOf(second), messageOf(first));
  } else if (event === 'rejectionHandled') {
    log.add(Op.HANDLED_LATE, 0, promises.idOf(first), 0);
  } else if (event === 'exit' && !hasExited) {
    hasExited = true;
    const isCalled = state.running !== -1;
    if (!isCalled) jobs.noteLap();
    holders.lookAtAll();
    log.add(Op.EXIT, isCalled ? capture(rations.rare, hook) : 0, Number(first) || 0, isCalled ? 1 : 0);
  } else {
    return;
  }
  log.flush();
}

/** @param {Function} emit */
function wrap(emit) {
  /** @this {any} */
  return function emitting(/** @type {any} */ event, /** @type {any[]} */ ...given) {
    if (this !== process) return apply(emit, this, [event, ...given]);
    note(event, given, emitting);
    // Node calls these listeners from no callback, so each such event becomes a job.
    const isJob = state.running === -1 && typeof event === 'string' && process.listenerCount(event) > 0;
    if (!isJob) return apply(emit, this, [event, ...given]);
    jobs.turn();
    jobs.begin(Begin.EVENT, 0, log.nameId(event));
    try {
      return apply(emit, this, [event, ...given]);
    } finally {
      jobs.end();
    }
  };
}

function listen() {
  patch(Object.getPrototypeOf(process), 'emit', wrap);
}

module.exports = { listen };
