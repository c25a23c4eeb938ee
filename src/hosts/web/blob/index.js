'use strict';

const text = require('host:text');
const { CLONE } = require('../clone/index.js');
const { afterReading, afterStreaming } = require('./read-time.js');
const { bytesOf, concatBytes, defineInterface } = require('../globals/platform.js');

/** @type {(blob: Blob) => Uint8Array<ArrayBuffer>} */
let bytesOfBlob;
/** @type {(blob: Blob) => number} */
let partsOfBlob;

class Blob {
  #bytes;
  #type;
  /** Node reads a blob part by part, and each costs microtasks. */
  #parts;

  static {
    bytesOfBlob = (blob) => blob.#bytes;
    partsOfBlob = (blob) => blob.#parts;
  }

  /**
   * @param {Iterable<any>} [parts]
   * @param {{ type?: string }} [options]
   */
  constructor(parts = [], options = undefined) {
    const toBytes = (part) => (part instanceof Blob ? part.#bytes : (bytesOf(part) ?? text.encodeUtf8(`${part}`)));
    const pieces = [...parts].map(toBytes);
    this.#bytes = concatBytes(pieces);
    this.#parts = pieces.length;
    this.#type = `${options?.type ?? ''}`.toLowerCase();
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = '') {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  arrayBuffer() {
    return this.#read(0, () => this.#bytes.slice().buffer);
  }

  bytes() {
    return this.#read(1, () => this.#bytes.slice());
  }

  text() {
    return this.#read(1, () => text.decodeText(this.#bytes));
  }

  stream() {
    let [isStarted, isCancelled] = [false, false];
    const cancel = () => void (isCancelled = true);
    const pull = async (controller) => {
      if (isStarted) return;
      isStarted = true;
      if (this.size > 0) controller.enqueue(await this.bytes());
      afterStreaming(this.#parts, () => isCancelled || controller.close());
    };
    return new (require('../streams/readable.js').ReadableStream)({ type: 'bytes', pull, cancel });
  }

  [CLONE]() {
    return new Blob([this], { type: this.#type });
  }

  #read(extraHops, convert) {
    const hops = Math.max(2 * this.#parts - 1, 0) + extraHops;
    return new Promise((resolve) => {
      const blobRead = () => resolve(convert());
      afterReading(hops, blobRead, 0.5);
    });
  }
}

defineInterface(Blob, ['size', 'type']);

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<any>} parts
   * @param {string} name
   * @param {{ type?: string, lastModified?: number }} [options]
   */
  constructor(parts, name, options = undefined) {
    super(parts, options);
    this.#name = `${name}`;
    this.#lastModified = options?.lastModified ?? Date.now();
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }

  [CLONE]() {
    return new File([this], this.#name, { type: this.type, lastModified: this.#lastModified });
  }
}

defineInterface(File, ['size', 'type', 'name', 'lastModified']);

module.exports = {
  Blob,
  File,
  bytesOfBlob: (/** @type {Blob} */ blob) => bytesOfBlob(blob),
  partsOfBlob: (/** @type {Blob} */ blob) => partsOfBlob(blob),
};
