'use strict';
// The wording of a failed comparison.

const { runtime } = require('host:core');
const { inspect } = require('host:inspect');

/** Equal lines that are shown after a difference; a longer run of them is cut. */
const CONTEXT = 5;
/** Longer texts are compared line by line, without looking for lines that moved. */
const MAX_ALIGNED = 1000;
const SHORT = 12;
const LINE_WIDTH = 80;

const isReference = (value) => Object(value) === value;

function show(value) {
  const options = {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: null,
    sorted: true,
    getters: true,
  };
  return inspect(value, options);
}

/** @type {Record<string, (actual: unknown, expected: unknown, custom?: string) => string>} */
const MESSAGES = {
  strictEqual(actual, expected, custom) {
    const areReferences = isReference(actual) && isReference(expected);
    const heading = areReferences
      ? 'Expected "actual" to be reference-equal to "expected":'
      : 'Expected values to be strictly equal:';
    return difference(custom ?? heading, actual, expected);
  },

  deepStrictEqual: (actual, expected, custom) =>
    difference(custom ?? 'Expected values to be strictly deep-equal:', actual, expected),

  partialDeepStrictEqual: (actual, expected, custom) =>
    difference(custom ?? 'Expected values to be partially and strictly deep-equal:', actual, expected),

  notStrictEqual: (actual, _expected, custom) =>
    custom ??
    sameness(isReference(actual) ? 'not to be reference-equal to "expected":' : 'to be strictly unequal to:', actual),

  notDeepStrictEqual: (actual, _expected, custom) => custom ?? sameness('not to be strictly deep-equal to:', actual),

  deepEqual: (actual, expected, custom) =>
    custom ??
    `Expected values to be loosely deep-equal:\n\n${show(actual)}\n\nshould loosely deep-equal\n\n${show(expected)}`,

  notDeepEqual: (actual, expected, custom) =>
    custom ??
    (show(actual) === show(expected)
      ? `Expected "actual" not to be loosely deep-equal to:\n\n${show(actual)}`
      : `Expected values not to be loosely deep-equal:\n\n${show(actual)}\n\nshould not loosely deep-equal\n\n${show(expected)}`),
};

/** @param {{ operator?: string, actual?: unknown, expected?: unknown, message?: unknown }} failure */
function messageFor({ operator = '', actual, expected, message }) {
  const custom = message == null ? undefined : String(message);
  if (runtime === 'node10') return custom ?? require('./node10.js').messageFor(operator, actual, expected, show);
  if (Object.hasOwn(MESSAGES, operator)) return MESSAGES[operator](actual, expected, custom);
  return custom ?? `${show(actual)} ${operator} ${show(expected)}`;
}

function sameness(expectation, value) {
  const text = show(value);
  if (text.includes('\n')) return `Expected "actual" ${expectation}\n\n${text}\n`;
  return `Expected "actual" ${expectation}${text.length > 5 ? '\n\n' : ' '}${text}`;
}

function difference(heading, actual, expected) {
  const [ours, theirs] = [show(actual), show(expected)];
  if (ours === theirs && isReference(actual)) {
    return `Values have same structure but are not reference-equal:\n\n${ours}\n`;
  }
  const isOneLine = !`${ours}${theirs}`.includes('\n') && !(isReference(actual) && isReference(expected));
  if (!isOneLine) {
    const lines = condense(align(ours.split('\n'), theirs.split('\n')));
    return `${heading}\n+ actual - expected${lines.includes('...') ? '\n... Skipped lines' : ''}\n\n${lines.join('\n')}\n`;
  }
  const quotes = 2 * [actual, expected].filter((value) => typeof value === 'string').length;
  const areZeros = actual === 0 && expected === 0;
  if (ours.length + theirs.length - quotes <= SHORT && !areZeros) return `${heading}\n\n${ours} !== ${theirs}\n`;
  const parting = [...ours].findIndex((character, index) => character !== theirs[index]);
  const caret = parting >= 3 && ours.length + theirs.length <= LINE_WIDTH ? `${' '.repeat(parting + 2)}^\n` : '';
  return `${heading}\n+ actual - expected\n\n+ ${ours}\n- ${theirs}\n${caret}`;
}

/** The lines of both texts, marked, along a longest common subsequence. A final comma is ignored. */
function align(ours, theirs) {
  const same = (i, j) => ours[i].replace(/,$/, '') === theirs[j].replace(/,$/, '');
  const isSmall = Math.max(ours.length, theirs.length) <= MAX_ALIGNED;
  const common = isSmall ? commonLengths(ours.length, theirs.length, same) : undefined;
  const lines = [];
  for (let i = 0, j = 0; i < ours.length || j < theirs.length;) {
    if (i < ours.length && j < theirs.length && same(i, j)) {
      lines.push(`  ${ours[i].endsWith(',') ? ours[i] : theirs[j]}`);
      [i, j] = [i + 1, j + 1];
    } else if (j === theirs.length || (i < ours.length && (common ? common[i + 1][j] >= common[i][j + 1] : i <= j))) {
      lines.push(`+ ${ours[i++]}`);
    } else {
      lines.push(`- ${theirs[j++]}`);
    }
  }
  return lines;
}

/** `[i][j]` is the length of the longest common subsequence from line `i` and line `j` on. */
function commonLengths(rows, columns, same) {
  const lengths = Array.from({ length: rows + 1 }, () => new Uint16Array(columns + 1));
  for (let i = rows - 1; i >= 0; i--) {
    for (let j = columns - 1; j >= 0; j--) {
      lengths[i][j] = same(i, j) ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  return lengths;
}

function condense(lines) {
  const kept = [];
  let run = [];
  for (const line of lines) {
    if (line.startsWith(' ')) {
      run.push(line);
      continue;
    }
    kept.push(...(run.length > CONTEXT + 2 ? [...run.slice(0, CONTEXT), '...', run.at(-1)] : run), line);
    run = [];
  }
  return [...kept, ...run.slice(0, CONTEXT)];
}

module.exports = { messageFor };
