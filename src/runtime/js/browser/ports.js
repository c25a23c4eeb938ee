'use strict';
// When a port's messages are delivered.

const { here, post } = require('host:browser');
const { listenersOf } = require('../web/events.js');

/** A broadcast goes by way of another process. */
const BROADCAST_MS = 0.5;

/**
 * The messages of each port that have no task yet. A port is listed while one of its tasks holds
 * a place in the queue for them.
 * @type {WeakMap<object, { deliver: () => void, at?: number }[]>}
 */
const backlogs = new WeakMap();

/**
 * Only the first waiting message of a port is queued at once. The others join the queue when it
 * has been handled, so timers set in the meantime overtake them.
 * @param {object} port
 * @param {() => void} deliver
 */
function queueMessage(port, deliver) {
  if (port[Symbol.toStringTag] === 'BroadcastChannel')
    return void post({ ...taskFor(port), delay: BROADCAST_MS }, deliver);
  const backlog = backlogs.get(port);
  if (backlog) return void backlog.push({ deliver, at: here() });
  backlogs.set(port, []);
  post(taskFor(port), () => deliverFirst(port, deliver));
}

function deliverFirst(port, deliver) {
  deliver();
  const backlog = backlogs.get(port) ?? [];
  if (backlog.length === 0) return void backlogs.delete(port);
  backlogs.set(port, []);
  for (const message of backlog) {
    const isLast = message === backlog.at(-1);
    post({ ...taskFor(port), at: message.at }, isLast ? () => deliverFirst(port, message.deliver) : message.deliver);
  }
}

/** @returns {import('host:browser').Task} */
const taskFor = (port) => ({ kind: 'Message', callback: listenersOf(port, 'message')[0]?.callback });

module.exports = { queueMessage };
