'use strict';
// From the bytes of a connection to HTTP/1.1 messages.

const { parseHead } = require('host:http');
const { runtime } = require('host:core');
const { inPoll } = require('host:io');
const { decodeLatin1 } = require('host:text');
const { concatBytes } = require('../../web/globals/platform.js');
const { callable } = require('../util/callable.js');
const { isNode10 } = require('../errors/index.js');
const { textOf } = require('../fs/arguments.js');
const { nextTick } = require('../process/next-tick.js');
const { Readable } = require('../stream/readable.js');

const LINE_FEED = 10;
const SWITCHING = 101;
/** Of these, only the first counts. */
const SINGLE =
  /^(age|authorization|content-(length|type)|etag|expires|from|host|last-modified|location|referer|retry-after|server|user-agent)$/;

const IncomingMessage = callable(
  class IncomingMessage extends Readable {
    _read() {
      if (!this._consuming) this._readableState.readingMore = false;
      this._consuming = true;
      if (this.socket?.readable) this.socket.resume();
    }

    /** Nobody wants the rest of the body. */
    _dump() {
      if (this._dumped) return;
      this._dumped = true;
      this.removeAllListeners('data');
      if (runtime === 'node26' && this.complete && !this.destroyed && this.readableLength === 0) this.read(0);
      else this.resume();
    }

    destroy(error) {
      if (isNode10) return void this.socket?.destroy(error);
      return super.destroy(error);
    }

    _destroy(error, done) {
      const closeMessage = () => done(this.listenerCount('error') > 0 ? error : null);
      if (this.complete && this.readableEnded) return runtime === 'node26' && !error ? done() : nextTick(closeMessage);
      this.aborted = true;
      this.emit('aborted');
      if (!this.socket || this.socket.destroyed) return nextTick(closeMessage);
      require('../stream/finished.js').finished(this.socket.destroy(error), () => nextTick(closeMessage));
    }

    get headersDistinct() {
      const lists = Object.create(null);
      for (const [name, value] of pairsOf(this.rawHeaders)) (lists[name.toLowerCase()] ??= []).push(value);
      return lists;
    }

    get client() {
      return this.socket;
    }

    get connection() {
      return this.socket;
    }

    setTimeout(ms, callback = undefined) {
      if (callback) this.on('timeout', callback);
      this.socket.setTimeout(ms);
      return this;
    }
  },
  (message, socket) => {
    Reflect.apply(Readable, message, []);
    // It reads ahead only once someone has asked for the body.
    message._readableState.readingMore = true;
    Object.assign(message, { socket, complete: false, aborted: false, headers: {}, trailers: {}, rawTrailers: [] });
  },
);

/**
 * @param {any} socket
 * @param {import('host:http').Head} head
 */
function messageOf(socket, { minorVersion, rawHeaders, method = undefined, url = '', statusCode, statusMessage }) {
  const message = Object.assign(new IncomingMessage(socket), {
    httpVersion: `1.${minorVersion}`,
    httpVersionMajor: 1,
    httpVersionMinor: minorVersion,
    rawHeaders,
    url,
    method: method ?? null,
    statusCode: statusCode ?? null,
    statusMessage: statusMessage ?? null,
  });
  const { connection, upgrade } = gather(message.headers, rawHeaders);
  const isSwitch = Boolean(upgrade) && /upgrade/i.test(connection) && (statusCode ?? SWITCHING) === SWITCHING;
  return Object.assign(message, { upgrade: isSwitch || method === 'CONNECT' });
}

/** @param {string[]} raw names and values in turn */
const pairsOf = (raw) => raw.flatMap((name, index) => (index % 2 ? [] : [[name, raw[index + 1]]]));

function gather(headers, raw) {
  for (const [given, value] of pairsOf(raw)) {
    const name = given.toLowerCase();
    if (name === 'set-cookie') (headers[name] ??= []).push(value);
    else if (!Object.hasOwn(headers, name)) headers[name] = value;
    else if (!SINGLE.test(name)) headers[name] += `${name === 'cookie' ? ';' : ','} ${value}`;
  }
  return headers;
}

/** Whether the sender means to use the connection again. */
function keepsAlive({ headers, httpVersionMinor }) {
  return httpVersionMinor > 0 ? !/close/i.test(headers.connection) : /keep-alive/i.test(headers.connection);
}

/** Reads one message after another from a socket. */
class Parser {
  #bytes = new Uint8Array();
  #steps = this.#messages();
  #socket;
  #rules;
  /** @type {any} the message whose body is being read */
  message;
  #endsWithConnection = false;
  #isResting = false;
  /** @type {unknown[]} */
  #thrown = [];
  /** After a listener has thrown, Node takes no further message on the connection. */
  #isSpoilt = false;

  /**
   * @param {any} socket
   * @param {object} rules
   * @param {boolean} rules.isRequest
   * @param {(message: any) => boolean | void} rules.onHead true if it has no body, whatever it says
   * @param {(message: any) => boolean} rules.leavesHttp whether the connection is something else's from here on
   * @param {(message: any, rest: Uint8Array) => void} rules.onLeave
   * @param {(error: Error) => void} rules.onError
   */
  constructor(socket, rules) {
    [this.#socket, this.#rules] = [socket, rules];
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    this.#bytes = concatBytes([this.#bytes, bytes]);
    if (!this.#isResting) this.#advance();
  }

  /** The connection has ended. That completes a body of unknown length. */
  finish() {
    if (this.#endsWithConnection) this.#complete();
  }

  #advance() {
    this.#steps.next();
    if (this.#thrown.length > 0) throw this.#thrown.splice(0)[0];
  }

  /** What a listener throws must not end the parser, so it is thrown again outside. */
  #shielded(reachListeners) {
    try {
      return reachListeners();
    } catch (error) {
      this.#thrown.push(error);
      this.#isSpoilt = !isNode10;
      return undefined;
    }
  }

  *#messages() {
    for (;;) {
      let head;
      try {
        while (!(head = parseHead(this.#bytes, this.#rules.isRequest))) yield;
        if (this.#isSpoilt) throw new Error('Parse Error: JS Exception');
      } catch (error) {
        return this.#rules.onError(
          Object.assign(error, { code: this.#rules.isRequest ? 'HPE_INVALID_METHOD' : 'HPE_INVALID_CONSTANT' }),
        );
      }
      this.#take(head.size);
      const { headers } = (this.message = messageOf(this.#socket, head));
      if (this.#rules.leavesHttp(this.message)) {
        const { message } = this;
        this.#complete();
        return this.#shielded(() => this.#rules.onLeave(message, textOf(this.#bytes)));
      }
      if (!this.#shielded(() => this.#rules.onHead(this.message))) {
        if (/chunked/i.test(headers['transfer-encoding'])) yield* this.#chunks();
        else yield* this.#body(Number(headers['content-length'] ?? (this.#rules.isRequest ? 0 : Infinity)));
      }
      this.#complete();
    }
  }

  *#chunks() {
    for (let size; (size = parseInt(yield* this.#line(), 16)) > 0; yield* this.#line()) yield* this.#body(size);
    const { rawTrailers, trailers } = this.message;
    for (let line; (line = yield* this.#line()) !== '';) rawTrailers.push(...line.split(/: *(.*)/, 2));
    gather(trailers, rawTrailers);
  }

  *#body(size) {
    this.#endsWithConnection = size === Infinity;
    for (let left = size; left > 0;) {
      while (this.#bytes.length === 0) yield;
      const part = this.#take(left);
      left -= part.length;
      if (
        !this.message.destroyed &&
        !this.message._dumped &&
        this.#shielded(() => this.message.push(textOf(part))) === false
      )
        this.#socket.pause();
      if (this.#rules.isRequest && !isNode10) yield* this.#rest();
    }
  }

  /** A server's parser lets ticks and microtasks run after each piece of a body. */
  *#rest() {
    this.#isResting = true;
    inPoll('request body', '', { isSequel: true }, () => {
      this.#isResting = false;
      this.#advance();
    });
    yield;
  }

  *#line() {
    while (!this.#bytes.includes(LINE_FEED)) yield;
    return decodeLatin1(this.#take(this.#bytes.indexOf(LINE_FEED) + 1)).trim();
  }

  #take(size) {
    const part = this.#bytes.subarray(0, size);
    this.#bytes = this.#bytes.subarray(part.length);
    return part;
  }

  #complete() {
    const { message } = this;
    [this.message, this.#endsWithConnection] = [undefined, false];
    message.complete = true;
    message.push(null);
    if (this.#socket.readable) this.#socket.resume();
  }
}

/** @param {string} message */
function connectionReset(message) {
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

/** Stops listening to a socket that has left HTTP, and leaves its input to whoever asks next. */
function letGo(socket, listeners) {
  for (const [event, listener] of listeners) socket.removeListener(event, listener);
  Object.assign(socket._readableState, { flowing: null, paused: null });
}

module.exports = { IncomingMessage, Parser, connectionReset, keepsAlive, letGo, pairsOf };
