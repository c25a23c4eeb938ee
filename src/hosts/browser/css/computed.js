'use strict';
// Computed values: what a property comes to after inheritance, variables and units.

const { innerHeight, innerWidth } = require('../window/device.js');
const { evaluate } = require('./calc.js');
const { styleOf } = require('./cascade.js');
const {
  NUMBER,
  commaList,
  initialOf,
  milliseconds,
  normalize,
  round,
  split,
  takesColor,
  toRgb,
  traitsOf,
} = require('./values.js');

const UNITS = { px: 1, pt: 4 / 3, em: 16, rem: 16, vh: innerHeight / 100, vw: innerWidth / 100 };
const RADIANS = { deg: Math.PI / 180, turn: 2 * Math.PI, rad: 1 };
const KEYWORDS = { 'font-weight': { normal: '400', bold: '700' } };
const LINE_WIDTHS = { thin: '1px', medium: '3px', thick: '5px' };

/** One variable may stand for another, this many times over. */
const DEEPEST_VARIABLE = 8;

/**
 * @param {any} element
 * @param {string} name a longhand
 * @param {(element: any) => Map<string, string>} [read]
 * @returns {string}
 */
function computed(element, name, read = styleOf) {
  let value = specified(element, name, read);
  for (let depth = 0; depth < DEEPEST_VARIABLE && value.includes('var('); depth++) {
    const fill = (_, variable, fallback) => specified(element, variable, read) || (fallback ?? '');
    value = value.replace(/var\(\s*([\w-]+)\s*(?:,\s*([^()]*))?\)/g, fill);
    value = (value && normalize(name, value)) || initialOf(name);
  }
  if (/^border-\w+-width$/.test(name)) {
    const isDrawn = !/none|hidden/.test(specified(element, name.replace('width', 'style'), read));
    value = isDrawn ? (LINE_WIDTHS[read(element).get(name) ?? 'medium'] ?? value) : '0px';
  }
  if (value === 'currentcolor') return computed(element, 'color', read);
  if (name === 'font-size') return fontSize(element, value, read);
  return absolute(name, value, /\dem\b/.test(value) ? parseFloat(computed(element, 'font-size', read)) : undefined);
}

/** Where it is written, it may count from the parent's. Below that, the result is inherited. */
function fontSize(element, value, read) {
  const { parentElement } = element;
  if (!/\d(em\b|%)/.test(value)) return absolute('font-size', value);
  const around = parentElement ? computed(parentElement, 'font-size', read) : `${UNITS.em}px`;
  if (/^(inherit|unset)$/.test(read(element).get('font-size') ?? 'unset')) return around;
  const em = parseFloat(around) || UNITS.em;
  return `${round(evaluate(absolute('font-size', value, em), em))}px`;
}

function specified(element, name, read) {
  const isInherited = name.startsWith('--') || traitsOf(name).includes('^');
  for (let at = element; at; at = at.parentElement) {
    const value = read(at).get(name) ?? 'unset';
    if (value === 'initial' || (value === 'unset' && !isInherited)) break;
    const isParents = value === 'inherit' || value === 'unset' || (name === 'color' && value === 'currentcolor');
    if (!isParents) return value;
  }
  return initialOf(name);
}

/**
 * Colours as `rgb()`, times in seconds and lengths in pixels.
 * @param {number} [em]
 */
function absolute(name, value, em = undefined) {
  if (takesColor(name)) return toRgb(value);
  if (traitsOf(name).includes('t')) {
    const times = commaList(value).map((time) => `${milliseconds(time) / 1000}s`);
    return times.join(', ');
  }
  if (name.startsWith('--')) return value;
  const units = { ...UNITS, em: em || UNITS.em };
  const inPixels = (text, number, unit) => (Object.hasOwn(units, unit) ? `${round(number * units[unit])}px` : text);
  const text = KEYWORDS[name]?.[value] ?? value.replace(NUMBER, inPixels);
  const isSum = /^(calc|clamp|max|min)\(/.test(text) && /px/.test(text) && split(text).length === 1;
  const size = isSum ? pixels(text) : undefined;
  return size === undefined ? text : `${round(size)}px`;
}

/**
 * @param {string} value a computed one
 * @param {number} [whole] what a percentage is of
 */
function pixels(value, whole = undefined) {
  const size = evaluate(value, whole);
  return Number.isNaN(size) ? undefined : size;
}

/** The six numbers of a flat `transform`, for a box of this size. */
function matrixOf(transform, { width, height }) {
  let matrix = [1, 0, 0, 1, 0, 0];
  for (const [, kind, axis, inside] of transform.matchAll(/(translate|scale|rotate|matrix)([xyz]|3d)?\((.*?)\)/gi)) {
    const given = commaList(inside);
    const [x, y] = { x: [given[0]], y: [undefined, given[0]], z: [] }[axis?.toLowerCase()] ?? given;
    const angle = parseFloat(inside) * (RADIANS[/[a-z]+$/.exec(inside)?.[0] ?? ''] ?? 0);
    const [a, b, c, d, e, f] = matrix;
    const [g, h, i, j, k, l] = {
      translate: [1, 0, 0, 1, pixels(x ?? '0', width), pixels(y ?? '0', height)],
      scale: [Number(x ?? 1), 0, 0, Number(y ?? (axis ? 1 : x)), 0, 0],
      rotate: [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0],
      matrix: given.map(Number),
    }[kind.toLowerCase()];
    matrix = [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
  }
  return matrix.map((number) => (Math.abs(number) < 1e-9 ? 0 : round(number)));
}

module.exports = { absolute, computed, matrixOf, pixels };
