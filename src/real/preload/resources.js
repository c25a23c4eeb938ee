'use strict';
// Everything asynchronous that is not a promise: ticks, timers, immediates, requests and handles.

const { AsyncResource, createHook, executionAsyncResource } = require('node:async_hooks');
const timers = require('node:timers');
const { isPromise, isProxy } = require('node:util').types;
const { promiseHooks } = require('node:v8');
const { Entry, Tag, Type } = require('./entries.js');
const holders = require('./holders.js');
const jobs = require('./jobs.js');
const log = require('./log.js');
const { patch, peek, programGlobal } = require('./patch.js');
const { capture, isOwnSite, rations } = require('./sites.js');

const { Op } = log;
const { Begin, state } = jobs;
const { apply, getPrototypeOf } = Reflect;

/** @type {(type: string, resource: any, site: number) => void} */
let onCreated = () => {};
/** @type {Entry | null} */
let disguise = null;
let runningId = 0;
/** @type {Entry | undefined} */
let runningEntry;
/** @type {Entry | undefined} */
let lastNative;

/**
 * @param {number} _asyncId
 * @param {string} name
 * @param {number} _triggerId
 * @param {any} resource
 */
function init(_asyncId, name, _triggerId, resource) {
  if (name === 'PROMISE') return;
  if (state.isMuted) {
    Tag.set(resource, disguise);
    disguise = null;
    return;
  }
  // The program's own kinds of resource only ever run inside some other callback.
  if (name !== 'TickObject' && name !== 'Microtask' && resource instanceof AsyncResource) return;

  const type = Type.of(name, resource);
  const isLasting = type.isHandle || (type.isTimer && resource._repeat);
  const site = capture(isLasting ? rations.rare : type.isMicro ? rations.micro : rations.task, init);
  const entry = new Entry(type, site === 0 || isOwnSite(site) ? site : (runningEntry?.origin ?? 0));
  state.onEvent();
  Tag.set(resource, entry);
  onCreated(name, resource, site);
  if (type.isTimer) patchTimers(resource);
  entry.announce(resource, site);
  if (isOwnSite(site)) nameCallback(entry, resource);
  if (type.isMicro) {
    state.queued++;
  } else if (type.isHandle || !type.isNative) {
    entry.resource = type.isHandle ? takeHandle(entry, resource) : resource;
    entry.holds = !type.isHandle;
    holders.watch(entry);
  }
  jobs.flushIfOutside();
}

/**
 * For each further request on a socket, the HTTP agent announces a wrapper around its handle.
 * @param {any} resource
 */
function handleOf(resource) {
  if (typeof resource.hasRef === 'function') return resource;
  return typeof resource.handle?.hasRef === 'function' ? resource.handle : undefined;
}

/**
 * @param {Entry} entry
 * @param {any} resource
 */
function takeHandle(entry, resource) {
  const handle = handleOf(resource);
  if (handle && handle !== resource) {
    const earlier = Tag.get(handle);
    if (earlier) holders.drop(earlier, 0);
    Tag.set(handle, entry);
  }
  return handle;
}

/**
 * @param {Entry} entry
 * @param {any} resource
 */
function nameCallback(entry, resource) {
  const callback = peek(resource, '_onTimeout') ?? peek(resource, '_onImmediate') ?? peek(resource, 'callback');
  const name = typeof callback === 'function' && !isProxy(callback) && peek(callback, 'name');
  if (name && typeof name === 'string') log.add(Op.NAME, 0, entry.id, log.nameId(name.slice(0, 80)));
}

/** @param {number} asyncId */
function before(asyncId) {
  const resource = /** @type {any} */ (executionAsyncResource());
  let entry = Tag.get(resource);
  if (entry === undefined) {
    // It is older than the recorder, as a worker's port and the channel to a parent process are.
    if (isPromise(resource) || resource instanceof AsyncResource) return;
    entry = new Entry(Type.of(resource.constructor?.name ?? '', resource), 0);
    Tag.set(resource, entry);
  }
  if (entry === null || (entry.type.isNative && state.running !== -1)) return;

  // The HTTP parser calls back several times for one read, with no ticks between.
  if (entry.type.isMicro) state.queued--;
  else if (entry !== lastNative || state.queued <= 0) jobs.turn();
  lastNative = entry.type.isNative ? entry : undefined;
  runningId = asyncId;
  runningEntry = entry;
  const isClose = entry.type.isHandle && isClosing(handleOf(resource));
  jobs.begin(isClose ? Begin.CLOSE : Begin.RESOURCE, entry.id, entry.type.id);
  if (isClose) entry.resource = undefined;
}

/** @param {number} asyncId */
function after(asyncId) {
  if (asyncId !== runningId || !runningEntry) return;
  if (runningEntry.resource && !runningEntry.type.isHandle && runningEntry.resource._destroyed)
    runningEntry.resource = undefined;
  runningEntry = undefined;
  jobs.end();
}

/**
 * A handle that is closing can no longer be made to keep the loop alive.
 * @param {any} handle
 */
function isClosing(handle) {
  if (!handle || handle.hasRef()) return false;
  handle.ref();
  const isOpen = handle.hasRef();
  handle.unref();
  return !isOpen;
}

/**
 * Wraps a function that cancels a timer or an immediate, so that its line is known.
 * @param {Function} clear
 */
function watchClearing(clear) {
  /** @this {unknown} */
  return function clearing(/** @type {unknown[]} */ ...given) {
    const result = apply(clear, this, given);
    const entry = entryOf(given[0] ?? this);
    if (entry?.resource) {
      const site = capture(rations.task, clearing);
      state.onEvent();
      holders.look(entry, site);
    }
    return result;
  };
}

/** @param {unknown} value */
function entryOf(value) {
  return typeof value === 'object' && value !== null ? Tag.get(value) : undefined;
}

let arePatched = false;

/**
 * The class of timers is not public, but each timer leads to it.
 * @param {object} timer
 */
function patchTimers(timer) {
  if (arePatched) return;
  arePatched = true;
  const prototype = getPrototypeOf(timer);
  patch(prototype, 'close', watchClearing);
  patch(prototype, 'refresh', (refresh) => {
    /** @this {unknown} */
    return function () {
      const entry = entryOf(this);
      const wasLive = entry?.resource && !entry.resource._destroyed;
      const result = apply(refresh, this, []);
      if (wasLive) {
        log.tick();
        log.add(Op.REFRESH, 0, entry.id, 0);
      }
      return result;
    };
  });
}

/**
 * Before Node 24, any hook also gives each promise two symbols, which `console.log` prints. The
 * promise hooks that would do so are made by this function, at the moment of enabling.
 * @param {import('node:async_hooks').AsyncHook} hook
 */
function enableWithoutPromises(hook) {
  const original = promiseHooks.createHook;
  promiseHooks.createHook = () => () => {};
  hook.enable();
  promiseHooks.createHook = original;
}

function listen() {
  for (const name of /** @type {const} */ (['clearTimeout', 'clearInterval', 'clearImmediate'])) {
    const isShared = programGlobal[name] === timers[name];
    patch(timers, name, watchClearing);
    if (isShared) programGlobal[name] = timers[name];
  }
  enableWithoutPromises(createHook(/** @type {any} */ ({ init, before, after, trackPromises: false })));
}

/** @param {typeof onCreated} listener */
function whenCreated(listener) {
  onCreated = listener;
}

/** @param {Entry | null} entry What the next of the recorder's own resources is to be logged as. */
function disguiseNext(entry) {
  disguise = entry;
}

module.exports = { disguiseNext, listen, whenCreated };
