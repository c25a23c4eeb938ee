'use strict';
// `process.emitWarning`: the event comes in a tick, and one of its listeners prints it.

const { print } = require('host:core');
const { process } = require('host:process');
const { invalidArgType, isNode10 } = require('../errors/index.js');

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
    if (warning.name === 'DeprecationWarning' && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
}

let rejections = 0;

/**
 * All that Node 10 does about an unhandled rejection, and later ones if they are told only to warn.
 * @param {string} reason
 * @param {boolean} isDeprecated whether to add that this will change
 */
function warnOfRejection(reason, isDeprecated) {
  const advice =
    'To terminate the node process on unhandled promise rejection, use the CLI flag `--unhandled-rejections=strict` ' +
    '(see https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode). ';
  const name = 'UnhandledPromiseRejectionWarning';
  const explanation =
    'Unhandled promise rejection. This error originated either by throwing inside of an async function without a ' +
    'catch block, or by rejecting a promise which was not handled with .catch(). ' +
    `${isNode10 ? '' : advice}(rejection id: ${++rejections})`;
  const notice =
    'Unhandled promise rejections are deprecated. In the future, promise rejections that are not handled will ' +
    'terminate the Node.js process with a non-zero exit code.';
  emitWarning(reason, name);
  emitWarning(explanation, name);
  if (rejections === 1 && isDeprecated) emitWarning(notice, 'DeprecationWarning', 'DEP0018');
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

module.exports = { emitWarning, printWarning, warnOfRejection };
