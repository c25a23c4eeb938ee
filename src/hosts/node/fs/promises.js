'use strict';
// `node:fs/promises`.

const { unsupported } = require('host:core');
const constants = require('./constants.js');
const { LACKING, ON_PATHS } = require('./names.js');
const { runPromised } = require('./running.js');
const { start } = require('./start.js');

/** @type {Record<string, any>} */
const promises = { constants };

for (const name of ON_PATHS) {
  const call = (file, ...rest) => {
    if (/^(write|append)File$/.test(name) && isChunked(rest[0]))
      return require('./chunked.js').writeChunks(promises.open, name, file, rest[0], rest[1]);
    return runPromised(`fs.promises.${name}`, () => operation(name, file, rest));
  };
  promises[name] = Object.defineProperty(call, 'name', { value: name });
}

promises.watch = (target, options) => require('./watch.js').changesOf(target, options);
if (promises.glob) {
  const findAll = promises.glob;
  promises.glob = (patterns, options) => require('./chunked.js').oneByOne(() => findAll(patterns, options));
}

for (const name of [...LACKING, 'mkdtempDisposable']) promises[name] = () => unsupported(`fs.promises.${name}`);

function isChunked(data) {
  return (
    Object(data) === data && !ArrayBuffer.isView(data) && (Symbol.iterator in data || Symbol.asyncIterator in data)
  );
}

function* operation(name, file, rest) {
  const target = typeof file?.fd === 'number' ? file.fd : file;
  if (name === 'readFile') return yield* start(name, [target, rest[0], 'promise']);
  if (name === 'open') return new (require('./handle.js').FileHandle)(yield* start(name, [file, ...rest]));
  return yield* start(name, [target, ...rest]);
}

module.exports = promises;
