'use strict';
// CSS transitions and animations: which ones a change of style starts and stops, and their events.

const { note } = require('host:core');
const dom = require('host:dom');
const { defineInterface } = require('../../web/globals/platform.js');
const { motion, restingStyleOf, sheet, styleOf } = require('../css/cascade.js');
const { computed } = require('../css/computed.js');
const { canonical, partsOf } = require('../css/declarations.js');
const { isRendered } = require('../css/layout.js');
const { commaList, milliseconds } = require('../css/values.js');
const { asksForState } = require('../dom/queries.js');
const { couldBeHeard } = require('../dom/rendering.js');
const { changes } = require('../dom/tree.js');
const { handleOf, lineage, wrap } = require('../dom/wrappers.js');
const { AnimationEvent, TransitionEvent } = require('../events/kinds.js');
const { isHeard } = require('../window/index.js');
const { isGradual } = require('./easing.js');
const { timingOf } = require('./effect.js');
const { Animation, play } = require('./index.js');
const { queueEvent } = require('./player.js');

/**
 * @typedef {import('./player.js').Player} Player
 * @typedef {{ player: Player, from: string, to: string }} Transition
 */

class CSSTransition extends Animation {}
class CSSAnimation extends Animation {}

defineInterface(CSSTransition);
defineInterface(CSSAnimation);

/** By element, and then by property. @type {Map<any, Map<string, Transition>>} */
const transitions = new Map();
/** By element, and then by name. @type {Map<any, Map<string, Player>>} */
const animations = new Map();

/** What each element had when styles were last worked out. @type {WeakMap<object, Map<string, string>>} */
const lastStyles = new WeakMap();
let lastSheet;

/** @param {import('../dom/tree.js').Unstyled} unstyled */
function followStyles({ arrived, attributes, hasNewState }) {
  const isNew = (element) => lineage(element).some((node) => arrived.has(handleOf(node)));
  for (const element of new Set([...transitions.keys(), ...animations.keys()])) {
    if (!isRendered(element) || isNew(element)) stopAll(element);
  }
  const reachesAll = sheet() !== lastSheet || sheet().rules.some(({ selector }) => looksAround(selector, hasNewState));
  const affected = elementsUnder(reachesAll ? [0] : [...arrived, ...attributes.keys()]);
  lastSheet = sheet();
  const mayTransition = (element) => transitions.has(element) || restingStyleOf(element).has('transition-duration');
  const candidates = affected.filter((element) => mayTransition(element) && !isNew(element) && isRendered(element));
  for (const [element, before] of valuesBefore(candidates, attributes)) followTransitions(element, before);
  for (const element of affected) {
    lastStyles.set(element, restingStyleOf(element));
    const mayAnimate = animations.has(element) || restingStyleOf(element).has('animation-name');
    if (mayAnimate && isRendered(element)) followAnimations(element);
  }
}

/** Whether a change may decide it for an element that is not under the one that was changed. */
const looksAround = (selector, hasNewState) => /[+~]|:has/.test(selector) || (hasNewState && asksForState(selector));

function elementsUnder(roots) {
  const found = new Set();
  for (const root of roots) {
    if (found.has(root) || !dom.contains(0, root)) continue;
    found.add(root);
    if (dom.first(root) !== undefined) dom.query(root, '*', true)?.forEach((handle) => found.add(handle));
  }
  return [...found].map(wrap).filter((node) => node.getAttribute);
}

/**
 * No styles are kept until something could move. Those are found by putting the attributes back for a moment.
 * @returns {[any, Map<string, string>][]}
 */
function valuesBefore(elements, attributes) {
  if (elements.length === 0) return [];
  const declared = elements.map((element) => [...restingStyleOf(element).keys()]);
  const swap = () => {
    for (const [handle, values] of attributes) {
      for (const [name, value] of values) {
        values.set(name, dom.attribute(handle, name) ?? null);
        dom.mark(handle, name, value);
      }
    }
    changes.looks++;
  };
  swap();
  const found = elements.map((element, index) => {
    const wasRendered = lineage(element).every(
      (node) => !node.getAttribute || styleBefore(node).get('display') !== 'none',
    );
    const names = wasRendered ? ['color', ...declared[index], ...styleBefore(element).keys()].sort() : [];
    return /** @type {any} */ ([element, new Map(names.map((name) => [name, computed(element, name, styleBefore)]))]);
  });
  swap();
  return found;
}

function styleBefore(element) {
  const kept = lastStyles.get(element);
  return kept ? (motion.apply?.(element, kept) ?? kept) : styleOf(element);
}

/** The `index`th item of a list such as `transition-delay`, which starts again if it is too short. */
function setting(element, name, index) {
  const items = commaList(computed(element, name, restingStyleOf));
  return items[index % items.length];
}

function followTransitions(element, before) {
  const running = transitions.get(element) ?? new Map();
  const listed = commaList(computed(element, 'transition-property', restingStyleOf)).map(canonical);
  let started = 0;
  for (const [name, from] of before) {
    const index = listed.findLastIndex((each) => each === 'all' || each === name || partsOf(each).includes(name));
    const [to, old] = [computed(element, name, restingStyleOf), running.get(name)];
    const isUnderWay = old?.player.state === 'running';
    if (isUnderWay && old.to === to && index >= 0) continue;
    // One that turns back takes only as long as it has come far.
    const share = isUnderWay && old.from === to ? (timingOf(old.player.effect).progress ?? 1) : 1;
    if (isUnderWay) old.player.cancel();
    running.delete(name);
    if (index < 0 || from === to || /^(transition|animation)-/.test(name) || !isGradual(name, from, to)) continue;
    const [duration, delay] = ['duration', 'delay'].map((part) =>
      milliseconds(setting(element, `transition-${part}`, index)),
    );
    if (duration + delay <= 0) continue;
    const keyframes = [from, to].map((value, offset) => ({
      offset,
      easing: 'linear',
      declarations: new Map([[name, value]]),
    }));
    const easing = setting(element, 'transition-timing-function', index);
    const player = play(CSSTransition, element, keyframes, {
      duration: duration * share,
      delay,
      easing,
      fill: 'backwards',
    });
    player.animation.transitionProperty = name;
    reportProgress(player, 'transition', (type, init) => new TransitionEvent(type, { ...init, propertyName: name }));
    running.set(name, { player, from: share < 1 ? old.to : from, to });
    started++;
  }
  keep(transitions, element, running);
  // Chromium starts an element's transitions in the order of a hash table, and we by their names.
  const heard = started > 1 && ['transitionrun', 'transitionstart'].find((type) => couldBeHeard(element, type));
  if (heard) note('Simplified', heard);
}

function followAnimations(element) {
  const running = animations.get(element) ?? new Map();
  const names = commaList(computed(element, 'animation-name', restingStyleOf));
  for (const [name, player] of running) {
    if (names.includes(name)) continue;
    player.cancel();
    running.delete(name);
  }
  names.forEach((name, index) => {
    const read = (part) => setting(element, `animation-${part}`, index);
    if (!running.has(name) && sheet().keyframes.has(name)) running.set(name, startAnimation(element, name, read));
    const { animation, state } = running.get(name) ?? {};
    if (state === 'running' && read('play-state') === 'paused') animation.pause();
    if (state === 'paused' && read('play-state') === 'running') animation.play();
  });
  keep(animations, element, running);
}

function startAnimation(element, name, read) {
  const keyframes = (sheet().keyframes.get(name) ?? []).flatMap(({ prelude, declarations }) =>
    commaList(prelude).map((place) => ({
      offset: { from: 0, to: 1 }[place] ?? parseFloat(place) / 100,
      easing: read('timing-function'),
      declarations: new Map(declarations),
    })),
  );
  const iterations = read('iteration-count') === 'infinite' ? Infinity : Number(read('iteration-count'));
  const [duration, delay] = [read('duration'), read('delay')].map(milliseconds);
  const timing = { duration, delay, iterations, direction: read('direction'), fill: read('fill-mode') };
  const player = play(
    CSSAnimation,
    element,
    keyframes.sort((a, b) => a.offset - b.offset),
    timing,
  );
  player.animation.animationName = name;
  // A spinner must not keep the run going for the sake of a library that listens to everything.
  player.reportsRounds = () => iterations < Infinity || isHeard(element, 'animationiteration');
  reportProgress(player, 'animation', (type, init) => new AnimationEvent(type, { ...init, animationName: name }));
  return player;
}

/**
 * Each frame compares the phase with that at the one before.
 * @param {Player} player
 * @param {'transition' | 'animation'} kind
 */
function reportProgress(player, kind, makeEvent) {
  let last = { phase: 'idle', currentIteration: 0, localTime: 0 };
  player.report = () => {
    const now = timingOf(player.effect);
    const { phase, delay, duration, activeDuration, currentIteration } = now;
    const tell = (what, elapsed, time = player.timelineTimeOf(delay + elapsed)) => {
      const event = makeEvent(kind + what, { bubbles: true, cancelable: true, elapsedTime: elapsed / 1000 });
      queueEvent(player.effect.target, event, time);
    };
    const hadBegun = last.phase === 'active' || last.phase === 'after';
    if (phase === 'idle' && last.phase !== 'idle' && last.phase !== 'after')
      tell('cancel', Math.max(0, last.localTime - delay), player.cancelTime);
    if (phase !== 'idle' && last.phase === 'idle' && kind === 'transition') tell('run', 0, player.timelineTimeOf(0));
    if (!hadBegun && (phase === 'active' || phase === 'after')) tell('start', Math.max(0, -delay));
    const isNewRound = phase === 'active' && last.phase === 'active' && currentIteration !== last.currentIteration;
    if (isNewRound) tell('iteration', currentIteration * duration);
    if (phase === 'after' && last.phase !== 'after') tell('end', activeDuration);
    last = now;
  };
}

function stopAll(element) {
  transitions.get(element)?.forEach(({ player }) => player.state === 'running' && player.cancel());
  animations.get(element)?.forEach((player) => player.cancel());
  transitions.delete(element);
  animations.delete(element);
}

function keep(table, element, running) {
  if (running.size > 0) table.set(element, running);
  else table.delete(element);
}

module.exports = { CSSAnimation, CSSTransition, followStyles };
