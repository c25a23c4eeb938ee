'use strict';
// The value of one CSS property, as Chromium gives it back. Most keywords are taken on trust.

const { namedColor } = require('host:css');
const { childNamed } = require('../dom/wrappers.js');
const LONGHANDS = require('../survey/longhands.js');

const WIDE_KEYWORD = /^(inherit|initial|unset|revert|revert-layer)$/;
const NUMBER = /(?<![\w#.-])([+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?)([a-z%]*)(?![\w.])/gi;
const OVERFLOW = 'auto clip hidden overlay scroll visible';
const SIZE = 'auto fit-content max-content min-content stretch -webkit-fill-available';

/** The keywords of the properties that decide what is laid out, and what a click can reach. */
const KEYWORDS = {
  'box-sizing': 'border-box content-box',
  display: `block contents flex flow flow-root grid inline inline-block inline-flex inline-grid inline-table list-item math none
    ruby ruby-text table table-caption table-cell table-column table-column-group table-footer-group
    table-header-group table-row table-row-group -webkit-box -webkit-flex -webkit-inline-box -webkit-inline-flex`,
  height: SIZE,
  'overflow-x': OVERFLOW,
  'overflow-y': OVERFLOW,
  'pointer-events': 'all auto bounding-box fill none painted stroke visible visiblefill visiblepainted visiblestroke',
  position: 'absolute fixed relative static sticky',
  visibility: 'collapse hidden visible',
  width: SIZE,
};
/** On a page without a doctype, these take a bare number for pixels. */
const QUIRKY_LENGTH =
  /^((min-|max-)?(width|height)|(margin-|padding-)?(top|right|bottom|left)|border-\w+-width|font-size|(letter|word)-spacing|text-indent|vertical-align)$/;
const LONE_NUMBER = new RegExp(`^${NUMBER.source}$`, 'i');

/**
 * Splits at white space, or at commas, outside brackets and quotes.
 * @param {string} value
 * @param {RegExp} [separator]
 */
function split(value, separator = /\s/) {
  const parts = [''];
  let depth = 0;
  for (const [piece] of value.matchAll(/"[^"]*"|'[^']*'|[\w.#%-]+|./gs)) {
    depth += Number(piece === '(') - Number(piece === ')');
    if (depth === 0 && piece.length === 1 && separator.test(piece)) parts.push('');
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

const commaList = (value) => split(value, /,/);

/** The letters are explained in the survey. */
const traitsOf = (name) => LONGHANDS[name]?.split(' ', 1)[0] ?? '';
const initialOf = (name) => LONGHANDS[name]?.slice(traitsOf(name).length + 1) ?? '';
const takesColor = (name) => /^c(?!w)/.test(traitsOf(name));

/**
 * @param {string} name
 * @param {string} value
 * @returns {string | undefined} nothing, if it is not valid
 */
function normalize(name, value) {
  if (name.startsWith('--') || value.includes('var(')) return value;
  const [, number, unit] = LONE_NUMBER.exec(value) ?? [];
  if (number !== undefined && name in LONGHANDS) {
    const isQuirk = unit === '' && QUIRKY_LENGTH.test(name) && childNamed(0, '#doctype') === undefined;
    return normalNumber(traitsOf(name), Number(number), isQuirk ? 'px' : unit.toLowerCase());
  }
  if (/NaN|undefined|\[object /.test(value)) return undefined;
  if (/^[a-z-]+$/i.test(value)) {
    if (takesColor(name) && !isColor(value) && !WIDE_KEYWORD.test(value) && !/^(auto|none)$/.test(value))
      return undefined;
    if (KEYWORDS[name]?.split(/\s+/).includes(value.toLowerCase()) === false && !WIDE_KEYWORD.test(value))
      return undefined;
    return traitsOf(name).includes('w') ? value : value.toLowerCase();
  }
  if (name === 'font-family') return commaList(value).map(normalFamily).join(', ');
  if (name.endsWith('-shadow')) return commaList(value).map(normalShadow).join(', ');
  if (/url\(|["']/.test(value))
    return value.replace(/url\(\s*["']?(.*?)["']?\s*\)/g, 'url("$1")').replace(/^'(.*)'$/, '"$1"');
  const tidied = tidy(value);
  if (name !== 'transform') return tidied;
  if (/translate\w*\((.*, )?-?[\d.]*[1-9][,)]/.test(tidied.replace(/\) .*/, ')'))) return undefined;
  return tidied.replace(/(translate|rotate)\w*\([^()]*\)/g, (call, kind) =>
    call.replace(/(?<=[( ])0(?=[,)])/g, kind === 'rotate' ? '0deg' : '0px'),
  );
}

function normalNumber(traits, number, unit) {
  if (number < 0 && !traits.includes('-')) return undefined;
  if (unit === '%' && /^ni/.test(traits)) return `${round(number / 100)}`;
  if (unit !== '')
    return /^(m?s|deg|turn|fr)$/.test(unit) || traits.includes('l') ? `${round(number)}${unit}` : undefined;
  if (traits.includes(Number.isInteger(number) ? 'i' : 'n'))
    return `${Number.isInteger(number) ? number : round(number)}`;
  return number === 0 && traits.includes('l') ? '0px' : undefined;
}

function normalFamily(family) {
  const bare = family.replace(/^["']|["']$/g, '');
  return /^[\w-]+$/.test(bare) ? bare : `"${bare}"`;
}

/** The colour comes first, and `inset` last. */
function normalShadow(shadow) {
  const rank = (word) => (isColor(word) ? 0 : word === 'inset' ? 2 : 1);
  const words = split(tidy(shadow)).sort((a, b) => rank(a) - rank(b));
  return words.map((word) => (word === '0' ? '0px' : word)).join(' ');
}

function tidy(value) {
  return value
    .replace(/\s*,\s*/g, ', ')
    .replace(/\s+/g, ' ')
    .replace(NUMBER, (_, number, unit) => `${round(Number(number))}${unit.toLowerCase()}`)
    .replace(/#[\da-f]{3,8}\b|\b(rgb|hsl)a?\([^()]*\)/gi, toRgb);
}

const round = (number) => Number(number.toPrecision(6));

const isColor = (word) =>
  /^(#|(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color(-mix)?|light-dark)\(|transparent$|currentcolor$)/i.test(word) ||
  namedColor(word) !== undefined;

/** Any colour that has a red, a green and a blue; anything else stays as it is. */
function toRgb(color) {
  const [red, green, blue, alpha = 1] = channelsOf(color) ?? [];
  if (red === undefined) return color;
  const rgb = [red, green, blue].map((channel) => Math.round(Math.max(0, Math.min(255, channel)))).join(', ');
  return alpha >= 1 ? `rgb(${rgb})` : `rgba(${rgb}, ${Number(alpha.toFixed(3))})`;
}

/** @returns {number[] | undefined} */
function channelsOf(color) {
  if (color === 'transparent') return [0, 0, 0, 0];
  if (color.startsWith('#')) {
    const digits = color.length < 6 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1);
    const [red, green, blue, alpha = 255] = (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
    // Two places, if those lead back to the same byte.
    const short = Math.round(alpha / 2.55) / 100;
    return [red, green, blue, Math.round(short * 255) === alpha ? short : alpha / 255];
  }
  const [, kind, inside] = /^(rgb|hsl)a?\((.*)\)$/i.exec(color) ?? [];
  if (!kind) return namedColor(color);
  const words = inside.trim().split(/[\s,/]+/);
  const part = (index, whole) => parseFloat(words[index]) * (words[index].endsWith('%') ? whole / 100 : 1);
  if (words.length < 3) return undefined;
  const alpha = words.length > 3 ? part(3, 1) : 1;
  if (kind.toLowerCase() === 'rgb') return [part(0, 255), part(1, 255), part(2, 255), alpha];
  const [hue, saturation, light] = [part(0, 360), parseFloat(words[1]) / 100, parseFloat(words[2]) / 100];
  const channel = (shift) => {
    const sector = (((shift + hue / 30) % 12) + 12) % 12;
    return 255 * (light - saturation * Math.min(light, 1 - light) * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return [channel(0), channel(8), channel(4), alpha];
}

/** A time such as `0.3s`, in milliseconds. */
const milliseconds = (time) => round((parseFloat(time) || 0) * (time.endsWith('ms') ? 1 : 1000));

module.exports = {
  NUMBER,
  WIDE_KEYWORD,
  channelsOf,
  commaList,
  initialOf,
  isColor,
  milliseconds,
  normalize,
  round,
  split,
  takesColor,
  toRgb,
  traitsOf,
};
