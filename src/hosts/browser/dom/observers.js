'use strict';
// ResizeObserver and IntersectionObserver: both look at the page once a frame.

const { here, observeFrames, post, requestFrame, runAs } = require('host:browser');
const { callListener, now } = require('host:core');
const { fire } = require('../../web/events/index.js');
const { defineInterface, failedTo } = require('../../web/globals/platform.js');
const { pixels } = require('../css/computed.js');
const { clips, contentRectOf, elementsAround, isRendered, rectOf, sizeOf, viewport } = require('../css/layout.js');
const { DOMRect } = require('./geometry.js');
const { Element } = require('./index.js');
const { steps } = require('./rendering.js');
const { domError, expectCallback, lineage } = require('./wrappers.js');

/**
 * @typedef {object} Watch
 * @property {any} observer
 * @property {Function} callback
 * @property {number} age
 * @property {number} [at]
 * @property {Map<any, { box?: string, last?: string }>} targets what was last reported of each
 * @property {any[]} queue
 */

/** @type {WeakMap<object, Watch>} */
const watches = new WeakMap();
/** Those that have a target. @type {Set<Watch>} */
const active = new Set();
let created = 0;

const watchOf = (observer) => /** @type {Watch} */ (watches.get(observer));
const activeOf = (Kind) => [...active].filter((watch) => watch.observer instanceof Kind).sort((a, b) => a.age - b.age);

class FrameObserver {
  constructor(callback) {
    expectCallback(new.target.name, callback);
    watches.set(this, { observer: this, callback, age: created++, at: here(), targets: new Map(), queue: [] });
  }

  /** @param {{ box?: string }} [options] */
  observe(target, options = undefined) {
    if (!(target instanceof Element)) {
      throw new TypeError(`${failedTo(this.constructor.name, 'observe')} parameter 1 is not of type 'Element'.`);
    }
    const [watch, box] = [watchOf(this), options?.box === 'border-box' ? 'border' : 'content'];
    if (watch.targets.get(target)?.box !== box) watch.targets.set(target, { box });
    active.add(watch);
    noteActive();
  }

  unobserve(target) {
    const watch = watchOf(this);
    watch.targets.delete(target);
    watch.queue = watch.queue.filter((entry) => entry.target !== target);
    if (watch.targets.size === 0) active.delete(watch);
    if (active.size === 0) noteActive();
  }

  disconnect() {
    for (const target of watchOf(this).targets.keys()) this.unobserve(target);
  }
}

class ResizeObserver extends FrameObserver {}

class IntersectionObserver extends FrameObserver {
  /** @param {{ root?: any, rootMargin?: string, threshold?: number | number[] }} [options] */
  constructor(callback, options = undefined) {
    super(callback);
    this.root = options?.root ?? null;
    const [top = '0px', right = top, bottom = top, left = right] = options?.rootMargin?.match(/\S+/g) ?? [];
    this.rootMargin = [top, right, bottom, left].join(' ');
    this.thresholds = [options?.threshold ?? 0].flat().sort();
    const opening = failedTo('IntersectionObserver');
    if (/\d( |$)/.test(this.rootMargin)) {
      throw domError('SyntaxError', opening, 'rootMargin must be specified in absolute length units or percent.');
    }
    if (this.thresholds.some((it) => it < 0 || it > 1)) {
      throw new RangeError(`${opening} Threshold values must be numbers between 0 and 1`);
    }
  }

  takeRecords() {
    return watchOf(this).queue.splice(0);
  }
}

class ResizeObserverEntry {}
class IntersectionObserverEntry {}

const classes = { IntersectionObserver, IntersectionObserverEntry, ResizeObserver, ResizeObserverEntry };
Object.values(classes).forEach((Class) => defineInterface(Class));

function noteActive() {
  const isObserved = active.size > 0;
  steps.resize = isObserved ? reportSizes : undefined;
  steps.intersect = isObserved ? reportIntersections : undefined;
  observeFrames(isObserved);
}

/** Goes round again only for elements deeper in the tree, so that it must end. */
function reportSizes() {
  for (let depth = 0; ;) {
    const changed = activeOf(ResizeObserver).map((watch) => ({ watch, targets: resized(watch) }));
    const deeper = changed.map(({ watch, targets }) => ({
      watch,
      targets: targets.filter((it) => depthOf(it) > depth),
    }));
    const all = deeper.flatMap(({ targets }) => targets);
    if (all.length === 0) return changed.some(({ targets }) => targets.length > 0) && reportUndelivered();
    depth = all.reduce((least, target) => Math.min(least, depthOf(target)), Infinity);
    const reports = deeper.map(({ watch, targets }) => ({
      watch,
      measured: targets.map((it) => sizeEntry(watch, it)),
    }));
    for (const { watch, measured } of reports) {
      const entries = measured.filter(({ target }) => watch.targets.has(target));
      const { observer, callback, at } = watch;
      if (entries.length === 0) continue;
      runAs(
        { kind: 'Observer', api: 'ResizeObserver', callback, at },
        () => void callListener(callback, observer, entries, observer),
      );
    }
  }
}

const depthOf = (target) => lineage(target).length;
const sizeKey = (target, box) => JSON.stringify(sizeOf(target, box));

function resized({ targets }) {
  return [...targets].filter(([target, { box, last }]) => sizeKey(target, box) !== last).map(([target]) => target);
}

function sizeEntry(watch, target) {
  const seen = watch.targets.get(target);
  seen.last = sizeKey(target, seen.box);
  const [content, border] = [sizeOf(target, 'content'), sizeOf(target, 'border')];
  const sizes = ({ width, height }) => [{ inlineSize: width, blockSize: height }];
  const boxes = {
    contentBoxSize: sizes(content),
    borderBoxSize: sizes(border),
    devicePixelContentBoxSize: sizes(content),
  };
  return Object.assign(new ResizeObserverEntry(), { target, contentRect: contentRectOf(target), ...boxes });
}

function reportUndelivered() {
  const { ErrorEvent } = require('../events/kinds.js');
  const message = 'ResizeObserver loop completed with undelivered notifications.';
  requestFrame();
  fire(globalThis, new ErrorEvent('error', { message, cancelable: true, error: null }));
}

/** The frame only works them out. Their callbacks come in a later task. */
function reportIntersections() {
  for (const watch of activeOf(IntersectionObserver)) {
    const { observer, callback, at, targets } = watch;
    const wasQueued = watch.queue.length > 0;
    for (const [target, seen] of targets) {
      const entry = intersectionEntry(observer, target);
      const step = entry.isIntersecting
        ? observer.thresholds.filter((it) => Math.fround(it) <= entry.intersectionRatio).length
        : 0;
      if (seen.last !== `${step}`) watch.queue.push(entry);
      seen.last = `${step}`;
    }
    if (wasQueued || watch.queue.length === 0) continue;
    post({ kind: 'Observer', api: 'IntersectionObserver', callback, at }, () => {
      if (watch.queue.length > 0) callListener(callback, observer, watch.queue.splice(0), observer);
    });
  }
}

function intersectionEntry({ root, rootMargin, thresholds }, target) {
  const box = rectOf(target);
  const bounds = root instanceof Element ? rectOf(root) : viewport();
  const rootBounds = target.isConnected ? grown(bounds, rootMargin) : new DOMRect();
  const panes = elementsAround(target)
    .slice(1)
    .filter((each) => each !== root && !each.contains(root) && clips(each));
  const all = [box, rootBounds, ...panes.filter((pane) => !pane.matches('html, body')).map(rectOf)];
  const edge = (pick, side) => pick(...all.map((each) => each[side]));
  const [x, y] = [edge(Math.max, 'left'), edge(Math.max, 'top')];
  const [width, height] = [edge(Math.min, 'right') - x, edge(Math.min, 'bottom') - y];
  const touches = isRendered(target) && (root?.contains(target) ?? true) && width >= 0 && height >= 0;
  const area = box.width * box.height;
  const intersectionRatio = touches ? (area > 0 ? Math.fround((width * height) / area) : 1) : 0;
  return Object.assign(new IntersectionObserverEntry(), {
    target,
    time: now(),
    isIntersecting: touches && intersectionRatio >= Math.fround(thresholds[0]),
    isVisible: false,
    intersectionRatio,
    intersectionRect: touches ? new DOMRect(x, y, width, height) : new DOMRect(),
    boundingClientRect: box,
    rootBounds,
  });
}

function grown({ x, y, width, height }, margin) {
  const [top, right, bottom, left] = margin.split(' ').map((it, side) => pixels(it, side % 2 ? width : height));
  return new DOMRect(x - left, y - top, width + left + right, height + top + bottom);
}

module.exports = classes;
