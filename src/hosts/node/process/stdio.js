'use strict';
// The standard streams, as Node has them when they are pipes. Nothing ever comes in on stdin.

const { print } = require('host:core');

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

function input() {
  const { Readable } = require('../stream/readable.js');
  const { hold, inPoll, release } = require('host:io');
  const stream = new Readable({
    read() {
      const held = hold('process.stdin');
      inPoll('stdin end', '', {}, () => {
        release(held);
        stream.push(null);
      });
    },
  });
  return Object.assign(stream, { fd: 0, ref: () => stream, unref: () => stream });
}

module.exports = {
  stdin: lazily(input),
  stdout: lazily(() => output('stdout', 1)),
  stderr: lazily(() => output('stderr', 2)),
};
