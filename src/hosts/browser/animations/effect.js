'use strict';
// What an animation does, and when: keyframes and their timing.

const { defineInterface, failedTo } = require('../../web/globals/platform.js');
const { restingStyleOf } = require('../css/cascade.js');
const { absolute, computed } = require('../css/computed.js');
const { declare, propertyFor } = require('../css/declarations.js');
const { nameTheRest } = require('../globals/lacking.js');
const { blend, ease } = require('./easing.js');

/** @typedef {{ offset: number, easing: string, declarations: Map<string, string> }} Keyframe */

const TIMING = {
  delay: 0,
  direction: 'normal',
  duration: 'auto',
  easing: 'linear',
  endDelay: 0,
  fill: 'auto',
  iterationStart: 0,
  iterations: 1,
};

/** An effect's keyframes, and the animation that plays it. */
const [KEYFRAMES, PLAYER] = [Symbol('keyframes'), Symbol('player')];

class KeyframeEffect {
  /** @type {Record<string, any>} */
  #timing = { ...TIMING };
  /** @type {any} */
  target;

  /** @param {any} [options] a duration, or the timing in full */
  constructor(target, keyframes, options = undefined) {
    this.target = target;
    this[KEYFRAMES] = keyframesFrom(keyframes ?? []);
    this.updateTiming(Object(options) === options ? options : { duration: options });
  }

  getTiming() {
    return { ...this.#timing };
  }

  updateTiming(changes = {}) {
    if (changes.duration !== undefined && changes.duration !== 'auto' && !(changes.duration >= 0)) {
      throw new TypeError(`${failedTo('Element', 'animate')} duration must be non-negative or auto`);
    }
    for (const key of Object.keys(TIMING)) this.#timing[key] = changes[key] ?? this.#timing[key];
    this[PLAYER]?.retime();
  }

  getComputedTiming() {
    const { phase: _phase, ...timing } = timingOf(this);
    return timing;
  }
}

defineInterface(KeyframeEffect);
nameTheRest(KeyframeEffect.prototype, 'KeyframeEffect');

function spanOf({ delay, duration: given, iterations, endDelay }) {
  const duration = Number(given) || 0;
  const activeDuration = duration && duration * iterations;
  return { duration, activeDuration, endTime: Math.max(0, delay + activeDuration + endDelay) };
}

/** The timing, with where the effect's animation now stands in it. */
function timingOf(effect) {
  const given = effect.getTiming();
  const { delay, iterations, iterationStart, direction } = given;
  const { duration, activeDuration, endTime } = spanOf(given);
  const fill = given.fill === 'auto' ? 'none' : given.fill;
  const { currentTime: localTime = null, playbackRate = 1 } = effect[PLAYER]?.animation ?? {};
  const timing = {
    ...given,
    duration,
    fill,
    activeDuration,
    endTime,
    localTime,
    progress: null,
    currentIteration: null,
  };
  if (localTime === null) return { ...timing, phase: 'idle' };

  const isPast = (time) => localTime > time || (localTime === time && playbackRate >= 0);
  const phase = isPast(delay + activeDuration) ? 'after' : isPast(delay) ? 'active' : 'before';
  if (phase !== 'active' && fill !== 'both' && fill !== (phase === 'after' ? 'forwards' : 'backwards'))
    return { ...timing, phase };
  const rounds = iterationStart + { before: 0, active: (localTime - delay) / duration, after: iterations }[phase];
  const isAtEnd = rounds > 0 && rounds === iterationStart + iterations;
  const currentIteration = isAtEnd ? Math.ceil(rounds) - 1 : Math.floor(rounds);
  const isTurned = direction.startsWith('alternate') && currentIteration % 2 === 1;
  const part = rounds - currentIteration;
  const progress = ease(given.easing, isTurned === direction.endsWith('reverse') ? part : 1 - part);
  return { ...timing, phase, currentIteration, progress };
}

/**
 * Sets the values that the effect gives now.
 * @param {Map<string, string>} style
 */
function applyEffect(effect, style) {
  const { progress } = timingOf(effect);
  if (progress === null) return;
  const names = new Set(effect[KEYFRAMES].flatMap(({ declarations }) => [...declarations.keys()]));
  for (const name of names) {
    const valueAt = ({ declarations }) => absolute(name, declarations.get(name));
    const stops = effect[KEYFRAMES].filter((it) => it.declarations.has(name)).map((it) => ({
      ...it,
      value: valueAt(it),
    }));
    const resting = { value: computed(effect.target, name, restingStyleOf), easing: stops[0].easing };
    if (stops[0].offset > 0) stops.unshift({ ...resting, offset: 0 });
    if (stops.at(-1).offset < 1) stops.push({ ...resting, offset: 1 });
    const index = stops.findLastIndex(({ offset }, at) => at === 0 || (offset <= progress && offset < 1));
    const [from, to] = stops.slice(index);
    style.set(
      name,
      blend(name, from.value, to.value, ease(from.easing, (progress - from.offset) / (to.offset - from.offset))),
    );
  }
}

/**
 * From a list of frames, or from an object with a list of values for each property.
 * @returns {Keyframe[]}
 */
function keyframesFrom(given) {
  if (Symbol.iterator in given) return spaced([...given]);
  const lists = Object.entries(given).filter(([key]) => key !== 'offset' && key !== 'easing');
  const frames = lists.flatMap(([key, values]) =>
    spaced([values].flat().map((value, index) => ({ [key]: value, offset: given.offset?.[index] }))),
  );
  return frames.sort((a, b) => a.offset - b.offset);
}

/** Frames without an offset stand evenly between those that have one. */
function spaced(frames) {
  const offsets = frames.map(
    ({ offset }, index) => offset ?? (index === frames.length - 1 ? 1 : index === 0 ? 0 : null),
  );
  return frames.map((frame, index) => {
    const next = offsets.findIndex((offset, at) => at >= index && offset !== null);
    offsets[index] ??= offsets[index - 1] + (offsets[next] - offsets[index - 1]) / (next - index + 1);
    const declarations = new Map();
    for (const [key, value] of Object.entries(frame)) {
      const name = key.startsWith('--') ? key : key !== 'offset' && propertyFor(key);
      if (name) declare(declarations, name, `${value}`);
    }
    return { offset: offsets[index], easing: frame.easing ?? 'linear', declarations };
  });
}

module.exports = { KEYFRAMES, KeyframeEffect, PLAYER, applyEffect, spanOf, timingOf };
