'use strict';
// `scheduler.postTask`, `scheduler.yield`, and the signals that steer them.

const { cancel, post, reprioritize } = require('host:browser');
const { callListener } = require('host:core');
const { AbortController, AbortSignal, whenAborted } = require('../../web/abort/index.js');
const { defineHandlers, eventClass, fire } = require('../../web/events/index.js');
const { defineInterface, failedTo } = require('../../web/globals/platform.js');
const { inherit, inherited } = require('./priority.js');

const PRIORITIES = ['user-blocking', 'user-visible', 'background'];

const TaskPriorityChangeEvent = eventClass('TaskPriorityChangeEvent', { previousPriority: '' });

/** @type {WeakMap<object, { priority: string, followers: Set<(priority: string) => void>, dependents: object[], isChanging?: boolean }>} */
const states = new WeakMap();

class TaskSignal extends AbortSignal {
  /** @param {{ priority?: any }} [options] a priority, or a signal whose priority to follow */
  static any(signals, options = undefined) {
    const signal = Object.setPrototypeOf(AbortSignal.any(signals), TaskSignal.prototype);
    const given = options?.priority ?? 'user-visible';
    const leader = states.get(given);
    states.set(signal, {
      priority: leader?.priority ?? checked(given, failedTo('TaskSignal', 'any')),
      followers: new Set(),
      dependents: [],
    });
    leader?.dependents.push(signal);
    return signal;
  }

  get priority() {
    return states.get(this)?.priority;
  }
}

defineHandlers(TaskSignal.prototype, ['prioritychange']);

class TaskController extends AbortController {
  /** @param {{ priority?: string }} [options] */
  constructor(options = undefined) {
    super();
    const priority = checked(options?.priority ?? 'user-visible', failedTo('TaskController'));
    states.set(Object.setPrototypeOf(this.signal, TaskSignal.prototype), {
      priority,
      followers: new Set(),
      dependents: [],
    });
  }

  /** @param {string} priority */
  setPriority(priority) {
    const caller = failedTo('TaskController', 'setPriority');
    const state = states.get(this.signal);
    if (!state || state.priority === checked(priority, caller)) return;
    if (state.isChanging) {
      const { DOMException } = require('../../web/dom_exception/index.js');
      throw new DOMException(
        `${caller} Cannot change priority when a prioritychange event is in progress.`,
        'NotAllowedError',
      );
    }
    changePriority(this.signal, priority);
  }
}

class Scheduler {
  /**
   * @param {Function} callback
   * @param {{ priority?: string, signal?: AbortSignal, delay?: number }} [options]
   */
  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      const caller = failedTo('Scheduler', 'postTask');
      if (typeof callback !== 'function') throw new TypeError(`${caller} parameter 1 is not of type 'Function'.`);
      const { priority, signal, delay = 0 } = options ?? {};
      const reading = (name) => `${caller} Failed to read the '${name}' property from 'SchedulerPostTaskOptions':`;
      if (priority !== undefined) checked(priority, reading('priority'));
      if (!(delay > -1 && delay < Infinity)) {
        throw new TypeError(`${reading('delay')} Value is outside the 'unsigned long long' value range.`);
      }
      schedule({ kind: 'PostTask', callback, delay: Math.trunc(delay) }, { priority, signal }, reject, () => {
        // The callback's own microtasks run before its promise is settled.
        let settle = () => {};
        callListener(() => {
          try {
            const result = callback();
            settle = () => resolve(result);
          } catch (error) {
            settle = () => reject(error);
          }
        }, undefined);
        settle();
      });
    });
  }

  yield() {
    return new Promise((resolve, reject) => schedule({ kind: 'Yield' }, inherited(), reject, () => resolve(undefined)));
  }
}

[Scheduler, TaskController, TaskSignal].forEach((Class) => defineInterface(Class));

/**
 * @param {import('host:browser').Task} task
 * @param {import('./priority.js').Scheduling} scheduling
 * @param {(reason: unknown) => void} reject
 * @param {() => void} steps
 */
function schedule(task, scheduling, reject, steps) {
  const { priority, signal } = scheduling;
  if (signal?.aborted) return reject(signal.reason);
  const steering = priority === undefined ? states.get(signal) : undefined;
  const follow = (changed) => reprioritize(id, { ...task, priority: changed });
  const id = post({ ...task, priority: priority ?? steering?.priority }, () => {
    steering?.followers.delete(follow);
    inherit(scheduling);
    steps();
    withdraw?.();
  });
  steering?.followers.add(follow);
  const withdraw =
    signal &&
    whenAborted(signal, () => {
      cancel(id);
      reject(signal.reason);
    });
}

function changePriority(signal, priority) {
  const state = /** @type {any} */ (states.get(signal));
  const previousPriority = state.priority;
  Object.assign(state, { priority, isChanging: true });
  for (const follow of state.followers) follow(priority);
  fire(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
  for (const dependent of state.dependents) changePriority(dependent, priority);
  state.isChanging = false;
}

function checked(priority, caller) {
  if (PRIORITIES.includes(priority)) return priority;
  throw new TypeError(`${caller} The provided value '${priority}' is not a valid enum value of type TaskPriority.`);
}

module.exports = { Scheduler, TaskController, TaskPriorityChangeEvent, TaskSignal, scheduler: new Scheduler() };
