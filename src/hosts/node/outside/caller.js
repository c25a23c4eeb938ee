'use strict';
// The client behind `--request`. It is another process, so none of its work is a job of ours.

const { parseHead } = require('host:http');
const { inPoll } = require('host:io');
const { encodeUtf8 } = require('host:text');
const { concatBytes } = require('../../web/globals/platform.js');
const { LOOPBACK } = require('../net/addresses.js');
const { Wire, freePort, listeners } = require('../net/wire.js');

/** From having its answer to closing its connection. */
const LEAVES_AFTER_MS = 2;
const NEWLINE = 10;

/**
 * False if nobody is listening.
 * @param {{ method: string, port?: number, path: string, body: Uint8Array, type: string }} request
 * @param {(status: number | undefined, body: Uint8Array) => void} answered without a status, the connection ended first
 */
function call({ method, port: chosen, path, body, type }, answered) {
  const port = chosen ?? listeners.keys().find((key) => listeners.get(key));
  const accept = port && listeners.get(port);
  if (!accept) return false;
  const [near, far] = Wire.pair();
  const head = [
    `${method} ${encodeURI(path).replaceAll('%25', '%')} HTTP/1.1`,
    `Host: localhost:${port}`,
    'Accept: */*',
  ];
  if (body.length > 0) head.push(`Content-Type: ${type}`, `Content-Length: ${body.length}`);
  near.write(concatBytes([encodeUtf8(`${head.join('\r\n')}\r\n\r\n`), body]));

  const reader = new Reader(method === 'HEAD');
  near.onChange = () => {
    while (near.unread > 0 && !reader.isBusy) reader.take(near);
    if (reader.isBusy || !(reader.isComplete || near.hasEnded)) return;
    near.onChange = () => {};
    const isWhole = reader.isComplete || reader.endsWithConnection;
    answered(isWhole ? reader.status : undefined, concatBytes(reader.parts));
    inPoll('caller leaves', '', { ms: LEAVES_AFTER_MS }, () => near.close());
  };
  accept(far, { address: LOOPBACK, port: freePort() });
  return true;
}

/** Reads one response, as its bytes come. */
class Reader {
  /** @type {number | undefined} */
  status;
  /** @type {Uint8Array[]} */
  parts = [];
  isComplete = false;
  /** Reading lets a server that was held up write more, at once. */
  isBusy = false;
  #hasNoBody;
  #isChunked = false;
  /** Of the body, or of the chunk. */
  #bytesLeft = 0;
  /** @type {Uint8Array} */
  #unparsed = new Uint8Array();

  constructor(hasNoBody) {
    this.#hasNoBody = hasNoBody;
  }

  get endsWithConnection() {
    return this.#bytesLeft === Infinity;
  }

  /** @param {Wire} wire */
  take(wire) {
    this.isBusy = true;
    this.#unparsed = concatBytes([this.#unparsed, wire.read()]);
    this.isBusy = false;
    while (!this.isComplete && this.#unparsed.length > 0 && this.#readOn());
  }

  /** False if it needs more bytes first. */
  #readOn() {
    if (this.status === undefined) return this.#readHead();
    if (this.#bytesLeft > 0) {
      const part = this.#skip(this.#bytesLeft);
      this.parts.push(part);
      this.#bytesLeft -= part.length;
      this.isComplete = this.#bytesLeft === 0 && !this.#isChunked;
      return true;
    }
    const line = this.#skip(this.#unparsed.indexOf(NEWLINE) + 1);
    const size = parseInt(String.fromCharCode(...line), 16);
    [this.#bytesLeft, this.isComplete] = [size || 0, size === 0];
    return line.length > 0;
  }

  #readHead() {
    /** @type {any} */
    let head;
    try {
      head = parseHead(this.#unparsed, false);
    } catch {
      // A server that does not speak HTTP never gives a whole answer.
    }
    if (!head) return false;
    this.#skip(head.size);
    if (head.statusCode < 200) return true;
    const header = (name) =>
      head.rawHeaders.find((_, index, all) => index % 2 && all[index - 1].toLowerCase() === name);
    this.status = head.statusCode;
    this.#isChunked = header('transfer-encoding') !== undefined;
    this.#bytesLeft = this.#isChunked ? 0 : Number(header('content-length') ?? Infinity);
    this.isComplete =
      this.#hasNoBody || [204, 304].includes(head.statusCode) || (!this.#isChunked && this.#bytesLeft === 0);
    return true;
  }

  #skip(count) {
    const skipped = this.#unparsed.subarray(0, count);
    this.#unparsed = this.#unparsed.subarray(count);
    return skipped;
  }
}

module.exports = { call };
