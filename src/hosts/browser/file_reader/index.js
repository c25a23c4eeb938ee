'use strict';

const { cancel, post } = require('host:browser');
const { decodeText } = require('host:text');
const { Blob, bytesOfBlob } = require('../../web/blob/index.js');
const { DOMException } = require('../../web/dom_exception/index.js');
const { EventTarget, defineHandlers, fire } = require('../../web/events/index.js');
const { defineInterface, failedTo } = require('../../web/globals/platform.js');
const { ProgressEvent } = require('../events/kinds.js');

const STATES = { EMPTY: 0, LOADING: 1, DONE: 2 };

/** A blob is kept by another process, so reading it takes a moment. */
const READ_MS = 1;

class FileReader extends EventTarget {
  readyState = STATES.EMPTY;
  /** @type {unknown} */
  result = null;
  error = null;
  /** 0 once it is too late to abort. */
  #task = 0;

  readAsText(blob) {
    this.#read('readAsText', blob, decodeText);
  }

  readAsArrayBuffer(blob) {
    this.#read('readAsArrayBuffer', blob, (bytes) => bytes.slice().buffer);
  }

  readAsDataURL(blob) {
    const type = blob?.type || 'application/octet-stream';
    this.#read('readAsDataURL', blob, (bytes) => `data:${type};base64,${bytes.toBase64()}`);
  }

  abort() {
    if (!this.#task) return;
    cancel(this.#task);
    this.#task = 0;
    this.#finish('abort', 0);
  }

  #read(method, blob, convert) {
    const opening = failedTo('FileReader', method);
    if (!(blob instanceof Blob)) throw new TypeError(`${opening} parameter 1 is not of type 'Blob'.`);
    if (this.readyState === STATES.LOADING) {
      throw new DOMException(`${opening} The object is already busy reading Blobs.`, 'InvalidStateError');
    }
    Object.assign(this, { readyState: STATES.LOADING, result: null });
    const task = post({ kind: 'Network', api: 'FileReader', delay: READ_MS }, () => {
      this.#report('loadstart', 0, blob.size);
      if (this.#task !== task) return;
      this.#task = post({ kind: 'Network', api: 'FileReader' }, () => {
        this.#task = 0;
        if (blob.size > 0) this.#report('progress', blob.size);
        this.result = convert(bytesOfBlob(blob));
        this.#finish('load', blob.size);
      });
    });
    this.#task = task;
  }

  /** If a listener starts the next read, only that one gets a `loadend`. */
  #finish(outcome, loaded) {
    this.readyState = STATES.DONE;
    this.#report(outcome, loaded);
    if (this.readyState === STATES.DONE) this.#report('loadend', loaded);
  }

  #report(type, loaded, total = loaded) {
    fire(this, new ProgressEvent(type, { lengthComputable: true, loaded, total }));
  }
}

defineHandlers(FileReader.prototype, ['loadstart', 'progress', 'load', 'abort', 'error', 'loadend']);
defineInterface(FileReader);
Object.assign(FileReader, STATES);

module.exports = { FileReader };
