'use strict';
// ResizeObserver and IntersectionObserver: both look at the page once a frame.

const { here, hook, observeFrames, post, runAs } = require('host:browser');
const { callListener, now } = require('host:core');
const { fire } = require('../../web/events.js');
const { defineInterface, failedTo } = require('../../web/platform.js');
const { Element } = require('./index.js');
const { contentRectOf, isRendered, rect, rectOf, sizeOf, viewport } = require('./layout.js');
const { lineage } = require('./wrappers.js');

/**
 * @typedef {object} Watch
 * @property {any} observer
 * @property {Function} callback
 * @property {number} age
 * @property {number} [at]
 * @property {Map<any, { box?: string, last?: string }>} targets what was last reported of each
 * @property {object[]} queue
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
    if (typeof callback !== 'function')
      throw new TypeError(`${failedTo(new.target.name)} parameter 1 is not of type 'Function'.`);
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
    observeFrames(true);
  }

  unobserve(target) {
    const watch = watchOf(this);
    watch.targets.delete(target);
    if (watch.targets.size === 0) active.delete(watch);
    if (active.size === 0) observeFrames(false);
  }

  disconnect() {
    for (const target of watchOf(this).targets.keys()) this.unobserve(target);
    watchOf(this).queue = [];
  }
}

class ResizeObserver extends FrameObserver {}

class IntersectionObserver extends FrameObserver {
  /** @param {{ root?: any, rootMargin?: string, threshold?: number | number[] }} [options] */
  constructor(callback, options = undefined) {
    super(callback);
    this.root = options?.root ?? null;
    this.rootMargin = options?.rootMargin ?? '0px 0px 0px 0px';
    this.thresholds = [options?.threshold ?? 0].flat().sort();
  }

  takeRecords() {
    return watchOf(this).queue.splice(0);
  }
}

defineInterface(ResizeObserver);
defineInterface(IntersectionObserver);

hook('layout', () => {
  reportSizes();
  reportIntersections();
});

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
  return { target, contentRect: contentRectOf(target), contentBoxSize: sizes(content), borderBoxSize: sizes(border) };
}

function reportUndelivered() {
  const { ErrorEvent } = require('../event-kinds.js');
  const message = 'ResizeObserver loop completed with undelivered notifications.';
  observeFrames(true, true);
  fire(globalThis, new ErrorEvent('error', { message, cancelable: true, error: null }));
}

/** The frame only works them out. Their callbacks come in a later task. */
function reportIntersections() {
  for (const watch of activeOf(IntersectionObserver)) {
    const { observer, callback, at, targets } = watch;
    const wasQueued = watch.queue.length > 0;
    for (const [target, seen] of targets) {
      const entry = intersectionEntry(observer, target);
      const step = entry.isIntersecting ? observer.thresholds.filter((it) => it <= entry.intersectionRatio).length : 0;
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
  const [box, rootBounds] = [rectOf(target), root instanceof Element ? rectOf(root) : viewport()];
  const margin = parseFloat(rootMargin) || 0;
  const [x, y] = [Math.max(box.left, rootBounds.left - margin), Math.max(box.top, rootBounds.top - margin)];
  const [width, height] = [
    Math.min(box.right, rootBounds.right + margin) - x,
    Math.min(box.bottom, rootBounds.bottom + margin) - y,
  ];
  const touches = isRendered(target) && width >= 0 && height >= 0;
  const area = box.width * box.height;
  const intersectionRatio = touches ? (area > 0 ? (width * height) / area : 1) : 0;
  return {
    target,
    time: now(),
    isIntersecting: touches && intersectionRatio >= thresholds[0],
    intersectionRatio,
    intersectionRect: touches ? rect(x, y, { width, height }) : rect(0, 0, { width: 0, height: 0 }),
    boundingClientRect: box,
    rootBounds,
  };
}

module.exports = { IntersectionObserver, ResizeObserver };
