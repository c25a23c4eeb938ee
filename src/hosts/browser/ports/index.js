'use strict';
// When a port's messages are delivered.

const { here, post } = require('host:browser');
const { listenersOf } = require('../../web/events/index.js');

/** A broadcast goes by way of another process. */
const BROADCAST_MS = 0.5;

/**
 * For each port that has a task in the queue: how many it has, and the messages that have none yet.
 * @type {WeakMap<object, { tasks: number, waiting: { deliver: () => void, at?: number }[] }>}
 */
const backlogs = new WeakMap();

/** Each port is a task source of its own. @type {WeakMap<object, number>} */
const lanes = new WeakMap();
let lanesGiven = 0;

/**
 * Only the first waiting message of a port is queued at once. The others join the queue whenever
 * one has been handled, so timers set in the meantime overtake them.
 * @param {object} port
 * @param {() => void} deliver
 */
function queueMessage(port, deliver) {
  if (port[Symbol.toStringTag] === 'BroadcastChannel')
    return void post({ ...taskFor(port), delay: BROADCAST_MS }, deliver);
  const backlog = backlogs.get(port) ?? { tasks: 0, waiting: [] };
  backlogs.set(port, backlog);
  backlog.waiting.push({ deliver, at: here() });
  if (backlog.tasks === 0) queueWaiting(port, backlog);
}

function queueWaiting(port, backlog) {
  for (const { deliver, at } of backlog.waiting.splice(0)) {
    backlog.tasks++;
    post({ ...taskFor(port), at }, () => {
      deliver();
      backlog.tasks--;
      queueWaiting(port, backlog);
    });
  }
}

/** @returns {import('host:browser').Task} */
function taskFor(port) {
  if (!lanes.has(port)) lanes.set(port, ++lanesGiven);
  return { kind: 'Message', lane: lanes.get(port), callback: listenersOf(port, 'message')[0]?.callback };
}

/**
 * Chromium gives each message of a started port a task.
 * @param {(end: any) => void} deliverOldest
 */
const deliveryFor = (deliverOldest) => ({
  opened() {},
  arrived(end) {
    if (end.isStarted) queueMessage(end.port, () => deliverOldest(end));
  },
  start(end) {
    if (end.isStarted) return;
    end.isStarted = true;
    end.messages.forEach(() => this.arrived(end));
  },
  listening(end) {
    if (end.port.onmessage) this.start(end);
  },
  moved(end) {
    end.isStarted = false;
  },
  close(end) {
    end.messages.clear();
  },
});

module.exports = { deliveryFor };
