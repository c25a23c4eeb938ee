'use strict';
// An animation's state over time, and the frames in which it moves on and fires its events.

const { bookFrame, post, requestFrame } = require('host:browser');
const { callListener, now } = require('host:core');
const { motion } = require('../css/cascade.js');
const { fireInFrame, frame, steps } = require('../dom/rendering.js');
const { changes } = require('../dom/tree.js');
const { AnimationPlaybackEvent } = require('../events/kinds.js');
const { applyEffect, spanOf, timingOf } = require('./effect.js');

const FRAME_MS = 1000 / 60;

/** The compositor says this long after a frame that an animation has begun. */
const CONFIRMATION_MS = 1;

/** Those that are on their way. @type {Set<Player>} */
const moving = new Set();
/** Those that may have an effect, by element, oldest first. @type {Map<any, Set<Player>>} */
const byTarget = new Map();
/** @type {{ target: object, event: object, time: number }[]} */
let events = [];

/** It stands still during a frame. */
const timelineTime = () => frame.time ?? now();

class Player {
  /** The time on the timeline at which its own was zero; none while it is held. @type {number | null} */
  startTime = null;
  /** @type {number | null} */
  heldTime = null;
  /** The time on the timeline at which it was last cancelled. */
  cancelTime = 0;
  rate = 1;
  /** `play` and `pause` take effect with the next frame. @type {'play' | 'pause' | undefined} */
  pending;
  ready = Promise.withResolvers();
  finished = Promise.withResolvers();
  hasFinished = false;
  /** The page has looked at `ready` or `pending`. */
  isKnown = false;
  /** For one that a style has started: queues the events of its progress. @type {(() => void) | undefined} */
  report;
  /** Whether each new round needs a frame. */
  reportsRounds = () => false;

  constructor(animation, effect) {
    this.animation = animation;
    this.effect = effect;
    this.ready.resolve(animation);
  }

  get end() {
    return this.effect ? spanOf(this.effect.getTiming()).endTime : 0;
  }

  get isRunning() {
    return this.pending ? this.pending === 'play' : this.startTime !== null;
  }

  get state() {
    const { time } = this;
    if (time === null) return 'idle';
    if (!this.isRunning) return 'paused';
    return (this.rate > 0 ? time >= this.end : this.rate < 0 && time <= 0) ? 'finished' : 'running';
  }

  /** @returns {number | null} */
  get time() {
    if (this.startTime === null) return this.heldTime;
    const time = Math.max(0, (timelineTime() - this.startTime) * this.rate);
    return this.rate > 0 ? Math.min(time, this.end) : time;
  }

  /** @param {number} time */
  seek(time) {
    this.heldTime = time;
    if (this.startTime !== null) this.startTime = this.rate === 0 ? null : timelineTime() - time / this.rate;
    this.retime();
  }

  /** @param {'play' | 'pause'} task */
  request(task, time) {
    if (!this.pending) this.ready = Promise.withResolvers();
    Object.assign(this, { pending: task, startTime: null, heldTime: time });
    this.retime();
  }

  /** It jumps to its end, and its promise is resolved at once. */
  finish() {
    this.startTime ??= 0;
    this.seek(this.rate > 0 ? this.end : 0);
    this.confirm();
    this.notice();
  }

  cancel() {
    if (this.state === 'idle') return;
    const { DOMException } = require('../../web/dom_exception/index.js');
    this.finished.promise.catch(() => {});
    this.finished.reject(new DOMException('The user aborted a request.', 'AbortError'));
    Object.assign(this, { finished: Promise.withResolvers(), hasFinished: false, startTime: null, heldTime: null });
    this.cancelTime = timelineTime();
    this.confirm();
    queueEvent(this.animation, new AnimationPlaybackEvent('cancel', { timelineTime: this.cancelTime }));
    this.retime();
  }

  confirm() {
    this.pending = undefined;
    this.ready.resolve(this.animation);
  }

  /** Something has changed that the next frame must look at. */
  retime() {
    const target = this.effect?.target;
    if (target) byTarget.set(target, (byTarget.get(target) ?? new Set()).add(this));
    if (this.hasFinished && this.state !== 'finished') {
      Object.assign(this, { finished: Promise.withResolvers(), hasFinished: false });
    }
    moving.add(this);
    changes.looks++;
    requestFrame();
  }

  /** Resolves `finished`, if the end has come. */
  notice() {
    if (this.hasFinished || this.state !== 'finished') return;
    this.hasFinished = true;
    this.finished.resolve(this.animation);
    const event = new AnimationPlaybackEvent('finish', { currentTime: this.time, timelineTime: timelineTime() });
    queueEvent(this.animation, event, this.timelineTimeOf(this.end));
  }

  /** @param {number} time its own */
  timelineTimeOf(time) {
    return this.startTime === null ? timelineTime() : this.startTime + time / this.rate;
  }

  /** When it next has something to tell. */
  nextMoment() {
    if (this.rate < 0 || !this.effect) return this.timelineTimeOf(0);
    const { phase, delay, duration, activeDuration, endTime, currentIteration } = timingOf(this.effect);
    const round = this.reportsRounds() ? Math.min(activeDuration, (currentIteration + 1) * duration) : activeDuration;
    return this.timelineTimeOf({ before: delay, active: delay + round }[phase] ?? endTime);
  }
}

/** Events wait for the start of a frame, and then come in the order of their times. */
function queueEvent(target, event, time = timelineTime()) {
  events.push({ target, event, time });
}

motion.apply = (element, resting) => {
  const players = byTarget.get(element);
  if (!players) return resting;
  const style = new Map(resting);
  for (const { effect } of players) applyEffect(effect, style);
  return style;
};

steps.sample = () => {
  if (moving.size > 0) changes.looks++;
};

steps.animate = () => {
  if (moving.size === 0) return;
  changes.looks++;
  for (const player of moving) player.report?.();
  callListener(() => moving.forEach(advance), undefined);
  const due = events.sort((a, b) => a.time - b.time);
  events = [];
  for (const { target, event } of due) fireInFrame(target, event);
};

/** @param {Player} player */
function advance(player) {
  player.notice();
  if (player.pending || player.state === 'running') return;
  moving.delete(player);
  const { effect } = player;
  const isSpent = effect && player.state !== 'paused' && timingOf(effect).progress === null;
  if (isSpent) byTarget.get(effect.target)?.delete(player);
}

/**
 * What was asked for starts with this frame. A real page goes on to draw each of the next ones;
 * ours wakes only for those that a program can notice.
 */
steps.commit = () => {
  // A long task may have held this frame up.
  const time = timelineTime() + Math.max(0, Math.floor((now() - timelineTime()) / FRAME_MS)) * FRAME_MS;
  let next = Infinity;
  for (const player of moving) {
    if (player.pending && player.startTime === null) start(player, time);
    if (player.startTime !== null && player.rate !== 0) next = Math.min(next, player.nextMoment());
  }
  const frames = steps.resize ? 1 : Math.max(1, Math.ceil((next - time) / FRAME_MS - 1e-6));
  bookFrame(next === Infinity ? undefined : time + frames * FRAME_MS);
};

/** @param {Player} player */
function start(player, time) {
  const { pending, ready, rate } = player;
  if (pending === 'play' && rate !== 0) player.startTime = time - Number(player.heldTime) / rate;
  if (!player.isKnown) return player.confirm();
  post({ kind: 'Event', api: 'animation ready', delay: CONFIRMATION_MS }, () => {
    if (player.ready === ready && player.pending === pending) player.confirm();
  });
}

module.exports = { Player, byTarget, queueEvent, timelineTime };
