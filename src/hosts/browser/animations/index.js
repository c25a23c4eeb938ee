'use strict';
// `element.animate` and the objects that it returns.

const { EventTarget, defineHandlers } = require('../../web/events/index.js');
const { defineInterface, failedTo } = require('../../web/globals/platform.js');
const { restyle } = require('../dom/rendering.js');
const { domError } = require('../dom/wrappers.js');
const { nameTheRest } = require('../globals/lacking.js');
const { KEYFRAMES, KeyframeEffect, PLAYER, applyEffect, timingOf } = require('./effect.js');
const { Player, byTarget, timelineTime } = require('./player.js');

class DocumentTimeline {
  get currentTime() {
    return timelineTime();
  }
}

const timeline = new DocumentTimeline();

class Animation extends EventTarget {
  id = '';

  /** @param {any} [effect] */
  constructor(effect = null) {
    super();
    this[PLAYER] = new Player(this, effect);
    if (effect) effect[PLAYER] = this[PLAYER];
  }

  get effect() {
    return this[PLAYER].effect;
  }

  get timeline() {
    return timeline;
  }

  get playState() {
    return this[PLAYER].state;
  }

  get pending() {
    this[PLAYER].isKnown = true;
    return this[PLAYER].pending !== undefined;
  }

  get ready() {
    this[PLAYER].isKnown = true;
    return this[PLAYER].ready.promise;
  }

  get finished() {
    return this[PLAYER].finished.promise;
  }

  get startTime() {
    return this.pending ? null : this[PLAYER].startTime;
  }

  get currentTime() {
    return this[PLAYER].time;
  }

  set currentTime(time) {
    this[PLAYER].seek(Number(time));
  }

  get playbackRate() {
    return this[PLAYER].rate;
  }

  set playbackRate(rate) {
    const time = this.currentTime;
    this[PLAYER].rate = Number(rate);
    if (time !== null) this[PLAYER].seek(time);
  }

  updatePlaybackRate(rate) {
    this.playbackRate = rate;
  }

  /** From the start again, if it has ended. */
  play() {
    const { time, rate, end, state } = this[PLAYER];
    if (state === 'running') return;
    const isUnderWay = time !== null && (rate < 0 ? time > 0 : time < end);
    this[PLAYER].request('play', isUnderWay ? time : rate < 0 ? end : 0);
  }

  pause() {
    if (this.playState !== 'paused') this[PLAYER].request('pause', this.currentTime ?? 0);
  }

  reverse() {
    this.playbackRate = -this.playbackRate;
    this.play();
  }

  finish() {
    if (this[PLAYER].end < Infinity || this.playbackRate < 0) return this[PLAYER].finish();
    const problem = 'Cannot finish Animation with an infinite target effect end.';
    throw domError('InvalidStateError', failedTo('Animation', 'finish'), problem);
  }

  cancel() {
    this[PLAYER].cancel();
  }

  commitStyles() {
    const style = new Map();
    applyEffect(this.effect, style);
    for (const [name, value] of style) this.effect.target.style.setProperty(name, value);
  }
}

defineHandlers(Animation.prototype, ['cancel', 'finish', 'remove']);
defineInterface(Animation, ['id', 'playState', 'currentTime']);
defineInterface(DocumentTimeline, ['currentTime']);
nameTheRest(Animation.prototype, 'Animation');

/** @param {any} [options] */
function animate(element, keyframes, options = undefined) {
  const animation = new Animation(new KeyframeEffect(element, keyframes, options));
  animation.id = options?.id ?? '';
  animation.play();
  return animation;
}

/**
 * For a style's own animations, whose keyframes are ready-made.
 * @param {typeof Animation} Kind
 * @param {import('./effect.js').Keyframe[]} keyframes
 * @returns {Player}
 */
function play(Kind, element, keyframes, timing) {
  const animation = new Kind(Object.assign(new KeyframeEffect(element, null, timing), { [KEYFRAMES]: keyframes }));
  animation.play();
  return animation[PLAYER];
}

/** Those that are still to end, or that go on having an effect. */
function animationsOf(root, isDeep) {
  restyle();
  const isRelevant = ({ effect, state }) =>
    state !== 'idle' && (state !== 'finished' || timingOf(effect).progress !== null);
  const groups = isDeep
    ? [...byTarget].filter(([target]) => root.contains(target)).map(([, it]) => it)
    : [byTarget.get(root)];
  return groups.flatMap((players) => [...(players ?? [])].filter(isRelevant).map(({ animation }) => animation));
}

module.exports = { Animation, DocumentTimeline, KeyframeEffect, animate, animationsOf, play, timeline };
