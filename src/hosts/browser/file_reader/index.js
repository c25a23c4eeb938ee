'use strict';

const { cancel, post } = require('host:browser');
const { decodeUtf8 } = require('host:text');
const { bytesOfBlob } = require('../../web/blob/index.js');
const { EventTarget, defineHandlers, fire } = require('../../web/events/index.js');
const { defineInterface } = require('../../web/globals/platform.js');
const { ProgressEvent } = require('../events/kinds.js');

const STATES = { EMPTY: 0, LOADING: 1, DONE: 2 };

/** A blob is kept by another process, so reading it takes a moment. */
const READ_MS = 1;

class FileReader extends EventTarget {
  readyState = STATES.EMPTY;
  /** @type {unknown} */
  result = null;
  error = null;
  #task = 0;

  readAsText(blob) {
    this.#read(blob, decodeUtf8);
  }

  readAsArrayBuffer(blob) {
    this.#read(blob, (bytes) => bytes.slice().buffer);
  }

  readAsDataURL(blob) {
    this.#read(blob, (bytes) => `data:${blob.type || 'application/octet-stream'};base64,${bytes.toBase64()}`);
  }

  abort() {
    if (this.readyState !== STATES.LOADING) return;
    cancel(this.#task);
    this.#finish('abort');
  }

  #read(blob, convert) {
    const bytes = bytesOfBlob(blob);
    Object.assign(this, { readyState: STATES.LOADING, result: null });
    this.#task = post({ kind: 'Network', api: 'FileReader', delay: READ_MS }, () => {
      fire(this, new ProgressEvent('loadstart'));
      if (this.readyState !== STATES.LOADING) return;
      this.#task = post({ kind: 'Network', api: 'FileReader' }, () => {
        fire(this, new ProgressEvent('progress'));
        this.result = convert(bytes);
        this.#finish('load');
      });
    });
  }

  #finish(outcome) {
    this.readyState = STATES.DONE;
    for (const type of [outcome, 'loadend']) fire(this, new ProgressEvent(type));
  }
}

defineHandlers(FileReader.prototype, ['loadstart', 'progress', 'load', 'abort', 'error', 'loadend']);
defineInterface(FileReader);
Object.assign(FileReader, STATES);

module.exports = { FileReader };
