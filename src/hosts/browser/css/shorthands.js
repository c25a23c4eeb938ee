'use strict';
// How the common shorthands come apart into their longhands, and go together again.

const SHORTHANDS = require('../survey/shorthands.js');
const { commaList, initialOf, isColor, split } = require('./values.js');

/**
 * @typedef {object} Shorthand
 * @property {string[]} parts
 * @property {(value: string) => string[] | undefined} take a value for each part
 * @property {(values: string[]) => string} join empty, if the shorthand cannot say that
 */

const SIDES = ['top', 'right', 'bottom', 'left'];
const TIME = /^[+-]?[\d.]+m?s$/;
const EASING = /^(linear|ease(-in)?(-out)?|step-(start|end)|(cubic-bezier|steps|linear)\(.*)$/;
const LINE_WIDTH = /^([\d.]|thin$|medium$|thick$|calc\()/;
const LINE_STYLE = /^(none|auto|hidden|dotted|dashed|solid|double|groove|ridge|inset|outset)$/;
const COLOR = { test: isColor };
const ANYTHING = /./;

/** One to four values go round the box; or one or two, for a pair. @returns {Shorthand} */
function around(name) {
  const parts = SHORTHANDS[name].split(' ');
  const fallbackOf = (index) => Math.max(0, index - 2);
  return {
    parts,
    take(value) {
      const words = split(value);
      if (words.length > parts.length || value.includes('/')) return undefined;
      return parts.map((_, index) => words[index] ?? words[fallbackOf(index)] ?? words[0]);
    },
    join(values) {
      const length = values.findLastIndex((value, index) => index === 0 || value !== values[fallbackOf(index)]) + 1;
      return values.slice(0, length).join(' ');
    },
  };
}

/**
 * Each word goes to the first free part that can take it.
 * @param {string} name
 * @param {Record<string, { test(word: string): boolean }>} tests by the end of each part's name
 * @param {(part: string, index: number) => string} [absentOf]
 * @returns {Shorthand}
 */
function anyOrder(name, tests, absentOf = () => 'initial') {
  const [parts, checks] = [Object.keys(tests).map((end) => `${name}-${end}`), Object.values(tests)];
  return {
    parts,
    take(value) {
      const values = [];
      for (const word of split(value)) {
        const index = checks.findIndex((check, at) => values[at] === undefined && check.test(word));
        if (index < 0 || word.endsWith(',')) return undefined;
        values[index] = word;
      }
      return parts.map((part, index) => values[index] ?? absentOf(part, index));
    },
    join: (values) => values.filter((value, index) => value !== absentOf(parts[index], index)).join(' '),
  };
}

/**
 * A list of such values, with commas between them.
 * @param {Shorthand} layer
 * @param {(values: string[]) => string} joinLayer
 * @returns {Shorthand}
 */
function layers({ parts, take }, joinLayer) {
  return {
    parts,
    take(value) {
      const taken = commaList(value).map(take);
      return taken.includes(undefined) ? undefined : parts.map((_, index) => taken.map((it) => it?.[index]).join(', '));
    },
    join(values) {
      const lists = values.map(commaList);
      if (lists.some((list) => list.length !== lists[0].length)) return '';
      return lists[0].map((_, index) => joinLayer(lists.map((list) => list[index]))).join(', ');
    },
  };
}

/** @returns {Shorthand} */
function borderSide(side) {
  const tests = { width: LINE_WIDTH, style: LINE_STYLE, color: COLOR };
  const line = anyOrder(`border-${side}`, tests, (_, index) => ['medium', 'none', 'currentcolor'][index]);
  return { ...line, join: (values) => line.join(values) || 'none' };
}

/** @returns {Shorthand} */
function border() {
  const top = borderSide('top');
  return {
    parts: ['width', 'style', 'color'].flatMap((aspect) => SIDES.map((side) => `border-${side}-${aspect}`)),
    take: (value) => top.take(value)?.flatMap((word) => SIDES.map(() => word)),
    join(values) {
      const isEven = values.every((value, index) => value === values[index - (index % 4)]);
      return isEven ? top.join([values[0], values[4], values[8]]) : '';
    },
  };
}

function transition() {
  const tests = { duration: TIME, 'timing-function': EASING, delay: TIME, behavior: /^(normal|allow-discrete)$/ };
  const layer = anyOrder('transition', { ...tests, property: ANYTHING }, initialOf);
  return layers(layer, ([duration, easing, delay, behavior, property]) => {
    const words = [property !== 'all' && property, (duration !== '0s' || delay !== '0s') && duration];
    words.push(easing !== 'ease' && easing, delay !== '0s' && delay, behavior !== 'normal' && behavior);
    return words.filter(Boolean).join(' ') || 'all';
  });
}

function animation() {
  const tests = {
    duration: TIME,
    'timing-function': EASING,
    delay: TIME,
    'iteration-count': /^([\d.]+|infinite)$/,
    direction: /^(normal|reverse|alternate(-reverse)?)$/,
    'fill-mode': /^(none|forwards|backwards|both)$/,
    'play-state': /^(running|paused)$/,
    name: ANYTHING,
  };
  return layers(anyOrder('animation', tests, initialOf), (values) => values.join(' '));
}

/** @returns {Shorthand} */
function flex() {
  return {
    parts: SHORTHANDS.flex.split(' '),
    take(value) {
      if (value === 'none') return ['0', '0', 'auto'];
      const words = split(value);
      const [grow = '1', shrink = '1', zero] = words.filter((word) => /^[\d.]+$/.test(word));
      return [grow, shrink, zero ?? words.find((word) => !/^[\d.]+$/.test(word)) ?? '0%'];
    },
    join: (values) => values.join(' '),
  };
}

/** @returns {Shorthand} */
function font() {
  return {
    parts: ['font-style', 'font-weight', 'font-size', 'line-height', 'font-family'],
    take(value) {
      const found = /^(italic )?(bold |[1-9]00 )?([\d.]+[a-z%]+)(?:\s*\/\s*(\S+))? (.+)$/.exec(value);
      return found?.slice(1).map((word) => word?.trim() ?? 'normal');
    },
    join([style, weight, size, height, family]) {
      const words = [style, weight, size, height === 'normal' ? height : `/ ${height}`, family];
      return words.filter((word) => word !== 'normal').join(' ');
    },
  };
}

const BOXES = 'border-width border-style border-color border-radius margin padding inset gap overflow';

/** Where several could say the same, the earlier is used. @type {Map<string, Shorthand>} */
const shorthands = new Map([
  ['border', border()],
  ...BOXES.split(' ').map((name) => /** @type {const} */ ([name, around(name)])),
  ...SIDES.map((side) => /** @type {const} */ ([`border-${side}`, borderSide(side)])),
  ['outline', anyOrder('outline', { color: COLOR, style: LINE_STYLE, width: LINE_WIDTH })],
  ['background', anyOrder('background', { image: /^(none$|url\(|.*gradient\()/, repeat: /repeat/, color: COLOR })],
  ['list-style', anyOrder('list-style', { position: /side$/, image: /^url\(/, type: ANYTHING })],
  ['text-decoration', anyOrder('text-decoration', { line: /none|line/, style: /^(solid|d|wavy)/, color: COLOR })],
  ['flex', flex()],
  ['font', font()],
  ['transition', transition()],
  ['animation', animation()],
]);

/** The shorthands that each longhand is a part of. @type {Map<string, string[]>} */
const owners = new Map();
for (const [name, { parts }] of shorthands) {
  for (const part of parts) owners.set(part, [...(owners.get(part) ?? []), name]);
}

module.exports = { SIDES, owners, shorthands };
