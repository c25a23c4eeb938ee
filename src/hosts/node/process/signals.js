'use strict';
// Signals. One reaches its listeners in poll; without any, it ends the process at once.

const { dieOf } = require('host:process');
const { constants } = require('../os/index.js');

const { signals } = constants;
const EXIT_BY_SIGNAL = 128;
const HARMLESS = /WINCH|CHLD|URG|CONT|PIPE/;

/**
 * @param {string} signal
 * @param {boolean} [isOwn] the program sent it, so it has a line
 */
function dieIfUnheard(signal, isOwn = false) {
  const isHeard = signal !== 'SIGKILL' && globalThis.process.listenerCount(signal) > 0;
  if (!isHeard && !HARMLESS.test(signal)) dieOf(signal, EXIT_BY_SIGNAL + signals[signal], isOwn);
}

/** @param {string} signal */
function emitSignal(signal) {
  globalThis.process.emit(signal, signal, signals[signal]);
}

/** `process.kill`, which can reach only the process itself. */
function kill(pid, signal = 'SIGTERM') {
  const { process } = /** @type {any} */ (globalThis);
  if (pid === process.pid && Object.is(signal, 0)) return true;
  if (pid !== process.pid || !signals[signal]) require('host:core').unsupported('process.kill');
  dieIfUnheard(signal, true);
  const [listener] = process.listeners(signal);
  if (listener) require('host:io').inPoll(signal, listener.name, {}, () => emitSignal(signal));
  return true;
}

module.exports = { dieIfUnheard, emitSignal, kill };
