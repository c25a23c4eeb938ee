'use strict';
// `readable.pipe`: writes what is read, and pauses while the destination is full.

const { runtime } = require('host:core');
const { isNode10 } = require('../errors/index.js');
const { Subscriptions } = require('../events/waiting.js');
const { nextTick } = require('../process/next-tick.js');
const { lifeOf } = require('./life.js');

function pipe(source, destination, options) {
  const state = source._readableState;
  const subscriptions = new Subscriptions();
  const detach = () => source.unpipe(destination);
  let isDetached = false;
  let listensForDrain = false;

  function endDestination() {
    destination.end();
  }

  function onDrain() {
    state.awaitingDrain.delete(destination);
    if (state.awaitingDrain.size > 0 || source.listenerCount('data') === 0) return;
    if (!isNode10) return void source.resume();
    state.flowing = true;
    state.flow();
  }

  function waitForDrain() {
    if (isDetached) return;
    state.awaitingDrain.add(destination);
    source.pause();
    if (!listensForDrain) subscriptions.add(destination, 'drain', onDrain);
    listensForDrain = true;
  }

  function onData(chunk) {
    try {
      if (destination.write(chunk) === false) waitForDrain();
    } catch (error) {
      if (isNode10) throw error;
      destination.destroy(error);
    }
  }

  function onUnpipe(unpiped, info) {
    if (unpiped !== source || info?.hasUnpiped !== false) return;
    info.hasUnpiped = isDetached = true;
    subscriptions.clear();
    destination.removeListener('error', onError);
    if (
      listensForDrain &&
      state.awaitingDrain.size > 0 &&
      (runtime === 'node26' || (destination._writableState?.needDrain ?? true))
    )
      onDrain();
  }

  /** This listener alone must not make the error count as handled. */
  function onError(error) {
    detach();
    destination.removeListener('error', onError);
    if (destination.listenerCount('error') > 0) return;
    const life = lifeOf(destination);
    if (life && !life.errorEmitted) life.fail(error);
    else destination.emit('error', error);
  }

  state.pipes.push(destination);
  const { stdout, stderr } = globalThis.process;
  const onEnd = options?.end === false || destination === stdout || destination === stderr ? detach : endDestination;
  if (state.endEmitted) nextTick(onEnd);
  else subscriptions.add(source, 'end', onEnd);
  subscriptions.add(destination, 'unpipe', onUnpipe);
  subscriptions.add(source, 'data', onData);
  destination.prependListener('error', onError);
  subscriptions.add(destination, 'close', detach);
  subscriptions.add(destination, 'finish', detach);

  destination.emit('pipe', source);
  if (destination.writableNeedDrain && !isNode10) waitForDrain();
  else if (!state.flowing) source.resume();
  return destination;
}

/** Without a destination, detaches them all. */
function unpipe(source, destination) {
  const state = source._readableState;
  const index = state.pipes.indexOf(destination);
  if (state.pipes.length === 0 || (destination && index < 0)) return;
  const detached = destination ? state.pipes.splice(index, 1) : state.pipes.splice(0);
  if (state.pipes.length === 0 && isNode10) state.flowing = false;
  else if (state.pipes.length === 0) source.pause();
  for (const each of detached) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { pipe, unpipe };
