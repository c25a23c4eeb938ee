'use strict';
// The text of `console.table`.

const { runtime } = require('host:core');
const { className, inspect, width: columnsOf } = require('host:inspect');

/** Node 10 counts a wide character as one column. */
const width = runtime === 'node10' ? (text) => [...text].length : columnsOf;
const isObject = (value) => Object(value) === value;

/**
 * @param {any} data an object
 * @param {string[]} [wanted] the properties to show
 */
function table(data, wanted) {
  const kind = className(data);
  const columns = /^(Map|Set)/.test(kind)
    ? collectionColumns([...data], kind === 'Map')
    : propertyColumns(data, wanted);
  const widths = columns.map((column) => column.reduce((widest, cell) => Math.max(widest, width(cell)), 0));
  const rule = (left, middle, right) => left + widths.map((size) => '─'.repeat(size + 2)).join(middle) + right;
  const rows = columns[0].map(
    (_, row) => `│ ${columns.map((column, i) => pad(column[row] ?? '', widths[i])).join(' │ ')} │`,
  );
  return [rule('┌', '┬', '┐'), rows[0], rule('├', '┼', '┤'), ...rows.slice(1), rule('└', '┴', '┘')].join('\n');
}

/** A column is its heading and then its cells. */
function collectionColumns(members, hasKeys) {
  const index = ['(iteration index)', ...members.map((_, i) => String(i))];
  if (!hasKeys) return [index, ['Values', ...members.map(cell)]];
  return [index, ['Key', ...members.map(([key]) => cell(key))], ['Values', ...members.map(([, value]) => cell(value))]];
}

function propertyColumns(data, wanted) {
  const rows = Object.keys(data);
  const named = Object.create(null);
  const plain = ['Values'];
  for (const [row, item] of Object.values(data).entries()) {
    if (!isObject(item) && !wanted) plain[row + 1] = cell(item);
    for (const key of wanted ?? (isObject(item) ? Object.keys(item) : [])) {
      named[key] ??= [key];
      if (isObject(item) && Object.hasOwn(item, key)) named[key][row + 1] = cell(item[key]);
    }
  }
  return [['(index)', ...rows], ...Object.values(named), ...(plain.length > 1 ? [plain] : [])];
}

function cell(value) {
  const isBig = typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isBig ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** Node 10 centres a cell. */
function pad(text, size) {
  const gap = size - width(text);
  const left = runtime === 'node10' ? Math.floor(gap / 2) : 0;
  return ' '.repeat(left) + text + ' '.repeat(gap - left);
}

module.exports = { table };
