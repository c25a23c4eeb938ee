'use strict';
// Promises and their jobs. V8 never says that a job was queued: the reader works that out.

const { promiseHooks } = require('node:v8');
const jobs = require('./jobs.js');
const log = require('./log.js');
const { peek } = require('./patch.js');
const { capture, isOwnSite, rations } = require('./sites.js');
const { Given, nextId } = require('./tags.js');

const { Op } = log;
const { Begin, state } = jobs;
const { apply, getPrototypeOf } = Reflect;
const { hasOwn } = Object;
const { then } = Promise.prototype;

/** In place of a number of waiting jobs. */
const SETTLED = -1;

/** @type {unknown} */
let running;
/** The last promise that was made, and where. */
let newest = 0;
let newestSite = 0;
/** That one has wrapped a value for `await`, which is about to make another at the same place. */
let isAwaitHalfDone = false;

class Tag extends Given {
  /** 0 for one of the recorder's own. */
  #id = 0;
  #waiters = 0;
  /** @type {Tag | undefined} The promise that it waits for, until its job runs. */
  #parent;
  #isOwn = false;

  /**
   * @param {any} promise
   * @param {any} parent
   */
  static init(promise, parent) {
    const tag = new Tag(promise);
    if (state.isMuted) return;
    const site = isAwaitHalfDone ? newestSite : capture(rations.micro, Tag.init);
    isAwaitHalfDone = false;
    state.onEvent();
    tag.#id = newest = nextId();
    newestSite = site;
    if (parent !== undefined && #id in parent) {
      tag.#parent = parent;
      tag.#isOwn = isOwnSite(site);
      if (parent.#waiters === SETTLED) state.queued++;
      else parent.#waiters++;
    }
    log.add(Op.PROMISE, site, tag.#id, tag.#parent ? tag.#parent.#id : 0);
  }

  /** @param {any} promise */
  static settled(promise) {
    if (!(#id in promise) || promise.#id === 0) return;
    // V8's own tasks, such as compiling WebAssembly, settle promises from no callback.
    if (state.running === -1) jobs.turn();
    // What `await` wraps a value in has a parent, but never waited for it.
    const parent = promise.#parent;
    if (parent && parent.#waiters > 0) parent.#waiters--;
    isAwaitHalfDone = parent !== undefined && promise.#id === newest;
    promise.#parent = undefined;
    if (promise.#waiters > 0) {
      state.queued += promise.#waiters;
      state.onEvent();
    }
    promise.#waiters = SETTLED;
    log.add(Op.SETTLED, 0, promise.#id, 0);
  }

  /** @param {any} promise */
  static before(promise) {
    const isTagged = #id in promise;
    if (isTagged && promise.#id === 0) return;
    running = promise;
    jobs.begin(Begin.PROMISE, isTagged ? promise.#id : 0, 0);
    const parent = isTagged ? promise.#parent : undefined;
    if (!parent) return;
    promise.#parent = undefined;
    if (parent.#waiters !== SETTLED) {
      parent.#waiters--;
      return;
    }
    state.queued--;
    if (promise.#isOwn) askOutcome(parent, parent.#id);
  }

  /** @param {unknown} promise */
  static after(promise) {
    if (promise !== running) return;
    running = undefined;
    jobs.end();
  }

  /** @param {any} promise */
  static idOf(promise) {
    return Object(promise) === promise && #id in promise ? promise.#id : 0;
  }
}

/**
 * No hook says whether a promise was fulfilled or rejected, but a handler is told. This promise has
 * one already, so it counts as handled anyway, and a job at the end of the queue reorders no others.
 * @param {object} promise
 * @param {number} id
 */
function askOutcome(promise, id) {
  // `then` would run a subclass's constructor.
  const prototype = getPrototypeOf(promise);
  const base = prototype && getPrototypeOf(prototype);
  if (!base || getPrototypeOf(base) || hasOwn(promise, 'constructor') || !peek(prototype, 'constructor')) return;
  const tell = (/** @type {number} */ isRejected) => () => {
    log.add(Op.OUTCOME, 0, id, isRejected);
    if (state.queued <= 0) log.flush();
  };
  jobs.muted(() => apply(then, promise, [tell(0), tell(1)]));
}

function listen() {
  const { init, settled, before, after } = Tag;
  promiseHooks.createHook({ init, settled, before, after });
}

module.exports = { idOf: Tag.idOf, listen };
