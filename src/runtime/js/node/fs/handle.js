'use strict';

const { lacking } = require('../../web/platform.js');
const EventEmitter = require('../events.js');
const { runPromised, start } = require('./running.js');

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

class FileHandle extends EventEmitter {
  /** @param {number} fd */
  constructor(fd) {
    super();
    this.fd = fd;
  }

  close() {
    const { fd } = this;
    if (fd === -1) return Promise.resolve();
    this.fd = -1;
    const closed = runPromised('filehandle.close', () => start('close', [fd]));
    this.emit('close');
    return closed;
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
    return require('../readline.js').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }
}

for (const [method, [name, count, data]] of Object.entries(METHODS)) {
  function* operation(fd, args) {
    if (fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name });
    const result = yield* start(name, name === 'readFile' ? [fd, args[0], 'promise'] : [fd, ...args]);
    return count ? { __proto__: null, [count]: result[0], [data]: result[1] } : result;
  }
  FileHandle.prototype[method] = function (...args) {
    return runPromised(`filehandle.${method}`, () => operation(this.fd, args));
  };
}

lacking(FileHandle.prototype, 'filehandle', 'chown');

module.exports = { FileHandle };
