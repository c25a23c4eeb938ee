'use strict';
// The parts of `Intl` that put English words together.

const ORDINALS = { 1: 'one', 2: 'two', 3: 'few' };
/** For one unit back, now, and one ahead. */
const NEIGHBOURS = {
  day: ['yesterday', 'today', 'tomorrow'],
  second: ['', 'now'],
  minute: ['', 'this minute'],
  hour: ['', 'this hour'],
};

function selectPlural(number, { type = 'cardinal' }) {
  const size = Math.abs(number);
  if (type === 'cardinal') return size === 1 ? 'one' : 'other';
  return (Math.floor((size % 100) / 10) !== 1 && ORDINALS[size % 10]) || 'other';
}

function formatList(list, { type = 'conjunction', style = 'long' }) {
  const items = [...list];
  const word = { conjunction: { long: 'and', short: '&' }[style], disjunction: 'or' }[type];
  if (!word || items.length < 2) return items.join(type === 'unit' && style === 'narrow' ? ' ' : ', ');
  return `${items.slice(0, -1).join(', ')}${items.length > 2 ? ',' : ''} ${word} ${items.at(-1)}`;
}

function formatRelativeTime(count, givenUnit, { numeric = 'always' }) {
  const unit = givenUnit.replace(/s$/, '');
  const neighbours = NEIGHBOURS[unit] ?? ['last', 'this', 'next'].map((word) => `${word} ${unit}`);
  if (numeric === 'auto' && neighbours[count + 1]) return neighbours[count + 1];
  const span = `${Math.abs(count).toLocaleString()} ${unit}${Math.abs(count) === 1 ? '' : 's'}`;
  return count < 0 || Object.is(count, -0) ? `${span} ago` : `in ${span}`;
}

module.exports = { formatList, formatRelativeTime, selectPlural };
