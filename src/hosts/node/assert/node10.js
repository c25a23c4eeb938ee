'use strict';
// Node 10's wording of a failed comparison. It compares line with line, and `+` is the expected side.

const { inspect } = require('host:inspect');

const RELATIONS = { strictEqual: 'strictly equal', deepStrictEqual: 'strictly deep-equal' };

/** @param {(value: unknown) => string} show */
function messageFor(operator, actual, expected, show) {
  const [ours, theirs] = [show(actual), show(expected)];
  if (/^not.*StrictEqual$/.test(operator)) {
    return `Identical input passed to ${operator}:${ours.includes('\n') ? `\n\n${ours}\n` : ` ${ours}`}`;
  }
  if (!Object.hasOwn(RELATIONS, operator)) return `${inspect(actual)} ${operator} ${inspect(expected)}`;
  if (ours === theirs) {
    return `Input objects ${operator === 'strictEqual' ? 'identical but not reference equal' : 'not identical'}:\n\n${ours}\n`;
  }
  const lines = compare(ours.split('\n'), theirs.split('\n'));
  const skipped = lines.includes('...') ? ' ... Lines skipped' : '';
  return `Input A expected to ${RELATIONS[operator]} input B:\n+ expected - actual${skipped}\n\n${lines.join('\n')}`;
}

function compare(ours, theirs) {
  const ending = [];
  while (ours.length > 0 && ours.at(-1) === theirs.at(-1)) {
    ending.unshift(ours.pop());
    theirs.pop();
  }
  const [lines, same, wanted] = /** @type {string[][]} */ ([[], [], []]);
  for (let i = 0; i < Math.max(ours.length, theirs.length); i++) {
    if (ours[i] === theirs[i]) {
      lines.push(...wanted.splice(0));
      same.push(ours[i]);
      continue;
    }
    const run = same.splice(0);
    lines.push(...shortened(run, run.length === i ? 2 : 1, 1), ...(i < ours.length ? [`- ${ours[i]}`] : []));
    if (i < theirs.length) wanted.push(`+ ${theirs[i]}`);
  }
  return [...lines, ...wanted, ...shortened(ending, 1, 2)];
}

/** Equal lines, cut in the middle if that saves any. */
function shortened(lines, first, last) {
  const shown = lines.map((line) => `  ${line}`);
  const room = first + last + (last === 1 ? 1 : 0);
  return shown.length > room ? [...shown.slice(0, first), '...', ...shown.slice(-last)] : shown;
}

module.exports = { messageFor };
