'use strict';
// `formatToParts` of a date, read back from its text, since en-US has one order of fields.

const WORD = /[A-Za-z]+/;
const NUMBER = /\d+/;

/** @type {[type: string, option: string, pattern: RegExp][]} */
const FIELDS = [
  ['weekday', 'weekday', WORD],
  ['month', 'month', /\w+/],
  ['day', 'day', NUMBER],
  ['year', 'year', NUMBER],
  ['hour', 'hour', NUMBER],
  ['minute', 'minute', NUMBER],
  ['second', 'second', NUMBER],
  ['fractionalSecond', 'fractionalSecondDigits', NUMBER],
  ['dayPeriod', 'hour', /[AP]M/],
  ['timeZoneName', 'timeZoneName', /[A-Z].*/],
];

/** @param {{ text: string, options: Record<string, unknown> }} formatted */
function partsOf({ text, options }) {
  const parts = [];
  let rest = text;
  for (const [type, option, pattern] of FIELDS) {
    const found = options[option] ? pattern.exec(rest) : null;
    if (!found) continue;
    if (found.index > 0) parts.push({ type: 'literal', value: rest.slice(0, found.index) });
    parts.push({ type, value: found[0] });
    rest = rest.slice(found.index + found[0].length);
  }
  return parts;
}

module.exports = { partsOf };
