'use strict';
// The standard streams, as Node has them when they are pipes.

const { print, runtime } = require('host:core');

/**
 * @template T
 * @param {() => T} make
 * @returns {() => T}
 */
function lazily(make) {
  let made;
  return () => (made ??= make());
}

/**
 * @param {'stdout' | 'stderr'} name
 * @param {number} fd
 */
function output(name, fd) {
  const { Writable } = require('../stream/writable.js');
  const decoder = lazily(() => require('host:text').decoder('utf-8', false, true));
  const stream = new Writable({
    decodeStrings: false,
    write(chunk, encoding, done) {
      const isText = typeof chunk === 'string' && /^utf-?8$/i.test(encoding ?? 'utf8');
      const text = isText
        ? chunk
        : decoder()?.decode(require('../buffer/index.js').Buffer.from(chunk, encoding), false);
      print(name, text ?? '');
      done();
    },
  });
  // The console prints directly, until `write` is replaced. After the end, what it writes is lost.
  stream.on('prefinish', () => Object.assign(stream, { write: () => false }));
  stream.cork = function cork() {
    if (!Object.hasOwn(stream, 'write')) stream.write = stream.write.bind(stream);
    Writable.prototype.cork.call(stream);
  };
  require('host:console').watch(name, stream);
  return Object.assign(stream, { fd, _isStdio: true });
}

/** Poll goes on reading while it fills its buffer. After a short read, the end takes another turn. */
function input() {
  const { Buffer } = require('../buffer/index.js');
  const { Readable } = require('../stream/readable.js');
  const { PIECE, nextArrival, takeInput } = require('./input.js');
  const { hold, inClosing, inPoll, release } = require('host:io');
  let readsOn = false;

  function read() {
    const held = hold('process.stdin');
    const { ms, most } = nextArrival();
    const bytes = takeInput(Math.min(PIECE, most));
    const when = ms > 0 ? { ms } : readsOn ? { isSequel: /** @type {const} */ (true) } : {};
    inPoll(bytes.length > 0 ? 'stdin data' : 'stdin end', '', when, () => {
      release(held);
      if (stream.destroyed) return;
      readsOn = bytes.length === PIECE || runtime === 'node10';
      stream.push(bytes.length > 0 ? Buffer.from(bytes.buffer) : null);
    });
  }

  const destroy = (error, done) => inClosing('stdin close', '', () => done(error));
  const stream = new Readable({ read, destroy, autoDestroy: true });
  return Object.assign(stream, { fd: 0, ref: () => stream, unref: () => stream });
}

module.exports = {
  stdin: lazily(input),
  stdout: lazily(() => output('stdout', 1)),
  stderr: lazily(() => output('stderr', 2)),
};
