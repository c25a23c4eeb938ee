'use strict';
// What an audited run is told about each writer of a file: when it begins, and when it writes.

const { mark } = require('host:audit');
const { O_APPEND, O_RDWR, O_TRUNC, O_WRONLY } = require('./constants.js');
const { flagsOf } = require('./descriptors.js');
const { optionsOf, pathOf } = require('./arguments.js');

/**
 * By descriptor: the writer that opened it.
 * @type {Map<number, { path: string, flags: number }>}
 */
const opened = new Map();

/**
 * Runs an operation of `operations.js`. Its first step, which checks the arguments, comes first.
 * @param {string} name
 * @param {any[]} args
 * @param {Generator<any, any, undefined>} operation
 */
function* watched(name, args, operation) {
  let step = operation.next();
  const writer = begin(name, args);
  while (!step.done) {
    yield step.value;
    step = operation.next();
  }
  if (name === 'open') {
    if (writer) opened.set(step.value, writer);
    else opened.delete(step.value);
  } else if (writer) {
    for (const each of [writer, opened.get(args[0])]) if (each) mark?.('file written', each);
  }
  return step.value;
}

function begin(name, args) {
  const [target, ...rest] = args;
  if (name === 'open') return writerOf(target, flagsOf(rest[0] ?? 'r'));
  if (!/^(writeFile|appendFile|write|writev)$/.test(name)) return undefined;
  if (typeof target !== 'number') {
    return writerOf(target, flagsOf(optionsOf(rest[1]).flag ?? (name === 'appendFile' ? 'a' : 'w')));
  }
  const opener = opened.get(target);
  if (!opener) return undefined;
  // Writes to one descriptor get in each other's way only if they share its position.
  const position = rest[1]?.position ?? (typeof rest[0] === 'string' || name === 'writev' ? rest[1] : rest[3]);
  const isShared = typeof position === 'number' || opener.flags & O_APPEND;
  return announce({ path: `${target}/${opener.path}`, flags: isShared ? O_APPEND : O_TRUNC });
}

function writerOf(target, flags) {
  const path = require('../path/index.js').resolve(pathOf(target));
  return flags & (O_WRONLY | O_RDWR) && !path.startsWith('/dev/') ? announce({ path, flags }) : undefined;
}

function announce(writer) {
  mark?.('file begun', writer, writer.path);
  if (!(writer.flags & O_TRUNC)) mark?.('file shared', writer);
  return writer;
}

module.exports = { watched };
