'use strict';
// `fs.watch`. Its events arrive in poll.

const disk = require('host:disk');
const EventEmitter = require('../events/index.js');
const { Handle } = require('../io/handle.js');
const { nextTick } = require('../process/next-tick.js');
const path = require('../path/index.js');
const { optionsOf, pathOf } = require('./arguments.js');
const { watchers } = require('./changes.js');
const { syscall } = require('./errors.js');

class FSWatcher extends EventEmitter {
  #handle = new Handle('fs.watch');
  #root;
  #isRecursive;
  /** Linux merges an event with the one before it, if that is the same and still unread. */
  #unread = '';

  constructor(given, { persistent = true, recursive = false, signal = undefined }) {
    super();
    const target = pathOf(given);
    syscall('watch', [target], () => disk.stat(target));
    [this.#root, this.#isRecursive] = [path.resolve(target), recursive];
    Object.assign(this.#handle, { isRef: persistent, isActive: true });
    watchers.add(this.#notice);
    Object(signal).addEventListener?.('abort', () => this.close(), { once: true });
  }

  close() {
    if (!watchers.delete(this.#notice)) return;
    this.#handle.close();
    const emitClose = () => this.emit('close');
    nextTick(emitClose);
  }

  ref() {
    this.#handle.isRef = true;
    return this;
  }

  unref() {
    this.#handle.isRef = false;
    return this;
  }

  #notice = (changedPath, type) => {
    const name = path.relative(this.#root, changedPath) || path.basename(this.#root);
    if (/^\.\.(\/|$)/.test(name) || (name.includes('/') && !this.#isRecursive) || this.#unread === type + name) return;
    this.#unread = type + name;
    this.#handle.inPoll('fs.watch', this.listeners('change')[0]?.name ?? '', () => {
      this.#unread = '';
      if (this.#handle.isActive) this.emit('change', type, name);
    });
  };
}

function watch(target, options, listener = options) {
  const watcher = new FSWatcher(target, optionsOf(options));
  return typeof listener === 'function' ? watcher.on('change', listener) : watcher;
}

async function* changesOf(target, options) {
  const { signal, ...rest } = optionsOf(options);
  const watcher = watch(target, rest);
  try {
    yield* require('../events/waiting.js').on(watcher, 'change', { signal }, ([eventType, filename]) => ({
      __proto__: null,
      eventType,
      filename,
    }));
  } finally {
    watcher.close();
  }
}

module.exports = { changesOf, watch };
