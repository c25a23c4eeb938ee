'use strict';
// What `fs/promises` takes or gives piece by piece.

const { bytesOf, checkNotAborted, optionsOf } = require('./arguments.js');

/** `writeFile` and `appendFile` of a stream or an iterable: a round trip for each chunk. */
async function writeChunks(open, name, file, chunks, options) {
  const { encoding, flag = name === 'appendFile' ? 'a' : 'w', signal } = optionsOf(options);
  const handle = typeof file?.fd === 'number' ? file : await open(file, flag);
  try {
    for await (const chunk of chunks) {
      checkNotAborted(signal);
      await handle.write(bytesOf(chunk, encoding));
    }
  } finally {
    if (handle !== file) await handle.close();
  }
}

/** @param {() => Promise<unknown[]>} findAll */
async function* oneByOne(findAll) {
  for (const each of await findAll()) yield each;
}

module.exports = { oneByOne, writeChunks };
