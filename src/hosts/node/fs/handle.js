'use strict';

const { lacking } = require('../../web/globals/platform.js');
const EventEmitter = require('../events/index.js');
const { runPromised } = require('./running.js');
const { start } = require('./start.js');

/** Each method, with the operation behind it and the names of the two things that it gives. */
const METHODS = {
  appendFile: ['writeFile'],
  chmod: ['fchmod'],
  datasync: ['fdatasync'],
  read: ['read', 'bytesRead', 'buffer'],
  readFile: ['readFile'],
  readv: ['readv', 'bytesRead', 'buffers'],
  stat: ['fstat'],
  sync: ['fsync'],
  truncate: ['ftruncate'],
  utimes: ['futimes'],
  write: ['write', 'bytesWritten', 'buffer'],
  writeFile: ['writeFile'],
  writev: ['writev', 'bytesWritten', 'buffers'],
};

/**
 * For each handle, how many calls are under way, and the `close` that waits for them.
 * @type {WeakMap<object, { calls: number, closed?: Promise<void>, whenIdle?: () => void }>}
 */
const uses = new WeakMap();

const useOf = (handle) => /** @type {any} */ (uses.get(handle));

class FileHandle extends EventEmitter {
  /** @param {number} fd */
  constructor(fd) {
    super();
    this.fd = fd;
    uses.set(this, { calls: 0 });
  }

  close() {
    const use = useOf(this);
    if (this.fd === -1) return Promise.resolve();
    if (use.closed) return use.closed;
    const closeNow = () => {
      const { fd } = this;
      this.fd = -1;
      return runPromised('filehandle.close', () => start('close', [fd]));
    };
    use.closed = use.calls === 0 ? closeNow() : new Promise((resolve) => (use.whenIdle = () => resolve(closeNow())));
    this.emit('close');
    return use.closed;
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  createReadStream(options = undefined) {
    return new (require('./streams.js').ReadStream)(undefined, { ...Object(options), fd: this });
  }

  createWriteStream(options = undefined) {
    return new (require('./streams.js').WriteStream)(undefined, { ...Object(options), fd: this });
  }

  readableWebStream() {
    const pull = async (controller) => {
      const { bytesRead, buffer } = await this['read']();
      if (bytesRead > 0) controller.enqueue(new Uint8Array(buffer.subarray(0, bytesRead)));
      else controller.close();
    };
    return new (require('../../web/streams/readable.js').ReadableStream)({ type: 'bytes', pull });
  }

  readLines(options = undefined) {
    return require('../readline/index.js').createInterface({
      input: this.createReadStream(options),
      crlfDelay: Infinity,
    });
  }
}

for (const [method, [name, count, data]] of Object.entries(METHODS)) {
  function* operation(fd, use, args) {
    if (fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name });
    use.calls++;
    try {
      const result = yield* start(name, name === 'readFile' ? [fd, args[0], 'promise'] : [fd, ...args]);
      return count ? { __proto__: null, [count]: result[0], [data]: result[1] } : result;
    } finally {
      if (--use.calls === 0) use.whenIdle?.();
    }
  }
  FileHandle.prototype[method] = function (...args) {
    return runPromised(`filehandle.${method}`, () => operation(this.fd, useOf(this), args));
  };
}

lacking(FileHandle.prototype, 'filehandle', 'chown');

module.exports = { FileHandle };
