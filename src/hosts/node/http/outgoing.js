'use strict';
// What a client's request and a server's response share: headers, and a body in HTTP/1.1.

const { runtime } = require('host:core');
const { TOKEN, concatBytes } = require('../../web/globals/platform.js');
const { callable } = require('../util/callable.js');
const { coded, invalidArgType, isNode10 } = require('../errors/index.js');
const { buffers, bytesOf } = require('../fs/arguments.js');
const { nextTick } = require('../process/next-tick.js');
const { Stream } = require('../stream/base.js');

/** `(length) => string[]`: the first line and the headers that Node adds, once they must be sent. */
const HEAD = Symbol('head');
/** @type {any} */
const STATE = Symbol('state');

const latin1 = (text) => buffers().from(text, 'latin1');

const OutgoingMessage = callable(
  class OutgoingMessage extends Stream {
    setHeader(name, value) {
      if (this.headersSent) throw headersSent('set');
      validateHeaderName(name);
      validateHeaderValue(name, value);
      this[STATE].headers.set(name.toLowerCase(), [name, value]);
      return this;
    }

    setHeaders(headers) {
      for (const name of new Set(headers.keys())) {
        this.setHeader(name, (name === 'set-cookie' && headers.getSetCookie?.()) || headers.get(name));
      }
      return this;
    }

    addTrailers(trailers) {
      const pairs = Array.isArray(trailers) ? trailers : Object.entries(trailers);
      this[STATE].trailers = pairs.map(([name, value]) => `${name}: ${value}\r\n`).join('');
    }

    getRawHeaderNames() {
      return [...this[STATE].headers.values()].map(([name]) => name);
    }

    appendHeader(name, value) {
      return this.setHeader(name, this.hasHeader(name) ? [this.getHeader(name), value].flat() : value);
    }

    getHeader(name) {
      return this[STATE].headers.get(name.toLowerCase())?.[1];
    }

    getHeaderNames() {
      return [...this[STATE].headers.keys()];
    }

    getHeaders() {
      return {
        __proto__: null,
        ...Object.fromEntries(this.getHeaderNames().map((name) => [name, this.getHeader(name)])),
      };
    }

    hasHeader(name) {
      return this[STATE].headers.has(name.toLowerCase());
    }

    removeHeader(name) {
      if (this.headersSent) throw headersSent('remove');
      this[STATE].headers.delete(name.toLowerCase());
    }

    flushHeaders() {
      send(this, [], undefined);
    }

    /** Writes in one tick leave together, in the next. */
    write(chunk, ...rest) {
      const [bytes, callback] = chunkAndCallback(chunk, rest);
      if (this.finished) return failAfterEnd(this, callback);
      if (this.destroyed && !isNode10) {
        if (callback) nextTick(callback, require('../stream/errors.js').destroyed('write'));
        return false;
      }
      const corked = runtime === 'node26' ? this : this.socket;
      if (this.socket && !this.socket.writableCorked) {
        const uncork = () => corked.uncork();
        corked.cork();
        nextTick(uncork);
      }
      const hasRoom = send(this, [bytes], callback);
      this.writableNeedDrain ||= !hasRoom;
      return hasRoom;
    }

    end(...args) {
      const chunk = typeof args[0] === 'function' ? undefined : args.shift();
      const [bytes, callback] = chunkAndCallback(chunk || '', args);
      if (this.finished) {
        if (isNode10) return this;
        if (chunk) failAfterEnd(this, callback);
        else if (callback && !this.writableFinished) this.on('finish', callback);
        else callback?.(require('../stream/errors.js').alreadyFinished());
        return this;
      }
      if (callback) this[runtime === 'node26' ? 'prependOnceListener' : 'once']('finish', callback);
      const emitFinish = () => {
        this.writableFinished = true;
        this.emit('finish');
      };
      this[STATE].length = bytes.length;
      settleHead(this);
      this.socket?.cork();
      this.finished = true;
      send(this, [bytes]);
      this[STATE].corked = 0;
      release(this);
      send(this, [undefined], emitFinish);
      while (this.socket?.writableCorked) this.socket.uncork();
      return this;
    }

    destroy(error = undefined) {
      if (this.destroyed) return this;
      this.destroyed = true;
      if (this.socket) this.socket.destroy(error);
      else this.once('socket', (socket) => socket.destroy(error));
      return this;
    }

    setTimeout(ms, callback = undefined) {
      if (callback) this.once('timeout', callback);
      if (this.socket) this.socket.setTimeout(ms);
      else this.once('socket', (socket) => socket.setTimeout(ms));
      return this;
    }

    cork() {
      this[STATE].corked++;
      this.socket?.cork();
    }

    uncork() {
      if (this[STATE].corked === 0) return;
      if (--this[STATE].corked === 0) release(this);
      this.socket?.uncork();
    }

    get connection() {
      return this.socket;
    }

    get headersSent() {
      return this[STATE].head !== undefined;
    }

    /** Middleware that wraps `end` or `writeHead` reads these two. */
    get _header() {
      return this[STATE].headText ?? null;
    }

    get _hasBody() {
      return this[STATE].hasBody;
    }

    get writableLength() {
      return this.socket?.writableLength ?? 0;
    }

    get writableHighWaterMark() {
      return this.socket?.writableHighWaterMark ?? require('../stream/life.js').defaultMark(false);
    }

    get writableEnded() {
      return this.finished;
    }
  },
  (message) => {
    Reflect.apply(Stream, message, []);
    Object.defineProperty(message, STATE, {
      value: { headers: new Map(), unsent: [], corked: 0, held: [], heldBytes: 0, trailers: '', hasBody: true },
    });
    Object.assign(message, { socket: null, writable: true, destroyed: false, closed: false, finished: false });
    Object.assign(message, { writableFinished: false, writableNeedDrain: false });
  },
);

function validateHeaderName(name) {
  if (!TOKEN.test(name))
    throw coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', `Header name must be a valid HTTP token ["${name}"]`);
}

function validateHeaderValue(name, value) {
  if (value === undefined)
    throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  if (/[^\t\x20-\x7e\x80-\xff]/.test(value))
    throw coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
}

/** A response does so through `writeHead`, which middleware wraps to add headers at the last moment. */
function settleHead(message) {
  if (!message.headersSent) message._implicitHeader?.();
  fixHead(message);
}

/** Makes the head. Unless `end` has given the body's length, that goes in chunks. */
function fixHead(message) {
  const state = message[STATE];
  if (message.headersSent) return;
  const [first, ...added] = message[HEAD](state.length);
  const given = [...state.headers.values()].flatMap(([name, value]) =>
    [value].flat().map((each) => `${name}: ${each}`),
  );
  const lines = [first, ...given, ...added];
  state.isChunked = lines.some((line) => /^transfer-encoding:.*chunked/i.test(line));
  state.headText = `${lines.join('\r\n')}\r\n\r\n`;
  state.head = latin1(state.headText);
}

/** The header that says where the body ends, unless the program has set one. */
function framing(message, length) {
  if (message.hasHeader('content-length') || message.hasHeader('transfer-encoding')) return [];
  return [
    length === undefined || message.hasHeader('trailer') ? 'Transfer-Encoding: chunked' : `Content-Length: ${length}`,
  ];
}

/** `undefined` among the parts ends the body. */
function send(message, parts, callback) {
  const state = message[STATE];
  settleHead(message);
  if (state.corked > 0 && state.isChunked && parts[0]) {
    state.held.push([parts[0], callback]);
    state.heldBytes += parts[0].length;
    return state.heldBytes < message.writableHighWaterMark;
  }
  const frame = (part) => {
    if (!state.isChunked) return part ? [part] : [];
    if (!part) return [latin1(`0\r\n${state.trailers}\r\n`)];
    return part.length > 0 ? [latin1(`${part.length.toString(16)}\r\n`), part, latin1('\r\n')] : [];
  };
  const bytes = concatBytes([state.head, ...(state.hasBody ? parts.flatMap(frame) : [])]);
  state.head = new Uint8Array();
  return (bytes.length === 0 && !callback) || sendRaw(message, bytes, callback);
}

/** What was written while the message was corked goes as one chunk. */
function release(message) {
  const held = message[STATE].held.splice(0);
  if (held.length === 0) return;
  message[STATE].heldBytes = 0;
  const callAll = (error) => held.forEach(([, callback]) => callback?.(error));
  if (send(message, [concatBytes(held.map(([part]) => part))], callAll) && message.writableNeedDrain)
    nextTick(passDrain, message);
}

function sendRaw(message, bytes, callback) {
  if (message.socket) return !message.socket.destroyed && message.socket.write(bytes, callback);
  message[STATE].unsent.push([bytes, callback]);
  return true;
}

/** Gives the message its connection, and sends what it has been holding. */
function assignSocket(message, socket) {
  message.socket = socket;
  message.emit('socket', socket);
  for (const [bytes, callback] of message[STATE].unsent.splice(0)) if (!socket.destroyed) socket.write(bytes, callback);
}

function passDrain(message) {
  if (!message?.writableNeedDrain || message.finished) return;
  message.writableNeedDrain = false;
  message.emit('drain');
}

function emitClose(message) {
  if (message.closed) return;
  message.destroyed = message.closed = true;
  message.emit('close');
}

function chunkAndCallback(chunk, rest) {
  if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) {
    throw invalidArgType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
  }
  return [
    bytesOf(chunk, typeof rest[0] === 'string' ? rest[0] : undefined),
    rest.find((it) => typeof it === 'function'),
  ];
}

function failAfterEnd(message, callback) {
  const error = coded(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');
  if (message.destroyed) return false;
  nextTick(function emitError() {
    callback?.(error);
    message.emit('error', error);
  });
  return false;
}

/** @param {string} verb */
function headersSent(verb) {
  return coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

module.exports = {
  HEAD,
  OutgoingMessage,
  STATE,
  assignSocket,
  emitClose,
  fixHead,
  framing,
  headersSent,
  passDrain,
  sendRaw,
  validateHeaderName,
  validateHeaderValue,
};
