'use strict';
// What the kernel does for sockets on one machine. Bytes arrive at once; poll then finds them.

const { concatBytes } = require('../../web/globals/platform.js');

/** What Linux holds for a loopback connection before a write has to wait. */
const BUFFER = 2.5 * 2 ** 20;
const READ_SIZE = 64 * 1024;

/** One end of a connection. */
class Wire {
  /** @type {Wire} */
  peer = this;
  /** @type {Uint8Array[]} */
  #inbox = [];
  unread = 0;
  /** The peer will send no more. */
  hasEnded = false;
  /** If it said so during a poll, that poll cannot know. */
  endedInLap = -1;
  /** The peer has gone, and left bytes unread. */
  isReset = false;
  isClosed = false;
  #isBroken = false;
  /** Something may have become ready. */
  onChange = () => {};

  static pair() {
    const [first, second] = [new Wire(), new Wire()];
    [first.peer, second.peer] = [second, first];
    return [first, second];
  }

  get isReadable() {
    return this.unread > 0 || this.hasEnded;
  }

  get isWritable() {
    return this.peer.unread <= BUFFER;
  }

  /**
   * Gives a code if it fails. The first write to a closed peer only finds that out.
   * @param {Uint8Array} bytes
   * @returns {'ECONNRESET' | 'EPIPE' | undefined}
   */
  write(bytes) {
    const { peer } = this;
    if (this.isReset) return 'ECONNRESET';
    if (this.#isBroken) return 'EPIPE';
    if (bytes.length === 0) return undefined;
    this.#isBroken = peer.isClosed;
    if (peer.isClosed) return undefined;
    peer.#inbox.push(new Uint8Array(bytes));
    peer.unread += bytes.length;
    peer.onChange();
    return undefined;
  }

  /** Several writes may come as one read, and one as several. */
  read() {
    let [count, size] = [0, 0];
    while (count < this.#inbox.length && size < READ_SIZE) size += this.#inbox[count++].length;
    const parts = this.#inbox.splice(0, count);
    const all = parts.length === 1 ? parts[0] : concatBytes(parts);
    if (size > READ_SIZE) this.#inbox.unshift(all.subarray(READ_SIZE));
    this.unread -= Math.min(size, READ_SIZE);
    this.peer.onChange();
    return all.subarray(0, READ_SIZE);
  }

  shutDown() {
    this.peer.hasEnded = true;
    this.peer.onChange();
  }

  close({ reset = false } = {}) {
    this.isClosed = true;
    this.peer.#isBroken = reset || this.unread > 0;
    this.peer.isReset = this.peer.#isBroken && !this.peer.hasEnded;
    [this.#inbox, this.unread, this.onChange] = [[], 0, () => {}];
    this.shutDown();
  }
}

/**
 * Who listens on each port or path. One that has closed leaves `undefined`.
 * @type {Map<number | string, ((wire: Wire, from: { address: string, port: number }) => void) | undefined>}
 */
const listeners = new Map();

let lastPort = 40_000;

function freePort() {
  while (listeners.has(++lastPort));
  return lastPort;
}

module.exports = { Wire, freePort, listeners };
