'use strict';
// `process.emitWarning`: the event comes in a tick, and one of its listeners prints it.

const { print } = require('host:core');
const { invalidArgType, isNode10 } = require('./errors.js');
const process = require('./process.js');

let hasAdvised = isNode10;

/**
 * @param {unknown} given
 * @param {any} [type] a name, or `{ type, code, detail }`
 * @param {unknown} [code]
 */
function emitWarning(given, type = undefined, code = undefined) {
  const options = Object(type) === type && typeof type !== 'function' ? type : { type, code };
  if (typeof given !== 'string' && !(given instanceof Error)) {
    throw invalidArgType('warning', 'of type string or an instance of Error', given);
  }
  /** @type {any} */
  let warning = given;
  if (typeof given === 'string') {
    warning = Object.assign(new Error(given), { name: typeof options.type === 'string' ? options.type : 'Warning' });
    for (const key of ['code', 'detail']) if (typeof options[key] === 'string') warning[key] = options[key];
  }
  if (warning.name === 'DeprecationWarning' && process.noDeprecation) return;
  process.nextTick(function emitWarning() {
    process.emit('warning', warning);
  });
}

/** @param {any} warning */
function printWarning(warning) {
  if (!(warning instanceof Error)) return;
  const { code, detail, name } = /** @type {any} */ (warning);
  const flag = name === 'DeprecationWarning' ? '--trace-deprecation' : '--trace-warnings';
  const lines = [
    `(node:${process.pid}) ${code ? `[${code}] ` : ''}${warning}`,
    detail,
    !hasAdvised && `(Use \`node ${flag} ...\` to show where the warning was created)`,
  ];
  hasAdvised = true;
  print('stderr', `${lines.filter(Boolean).join('\n')}\n`);
}

module.exports = { emitWarning, printWarning };
