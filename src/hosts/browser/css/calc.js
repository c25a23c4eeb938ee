'use strict';
// `calc()`, `min()`, `max()` and `clamp()`, on pixels, percentages and plain numbers.

const TOKEN = /[a-z]*\(|(?<![\w%)])[+-]?[\d.]+(?:e[+-]?\d+)?[a-z%]*|\S/g;
const FUNCTIONS = {
  '(': (value) => value,
  'calc(': (value) => value,
  'clamp(': (least, value, most) => Math.max(least, Math.min(value, most)),
  'max(': Math.max,
  'min(': Math.min,
};

/**
 * @param {string} text a computed value
 * @param {number} [whole] what a percentage is of
 * @returns {number} NaN, if it is no such sum
 */
function evaluate(text, whole = undefined) {
  const tokens = [...(text.match(TOKEN) ?? [])].reverse();
  const skip = (token) => tokens.at(-1) === token && tokens.pop();

  function sum() {
    let value = product();
    for (let sign; (sign = skip('+') || skip('-'));) value += sign === '+' ? product() : -product();
    return value;
  }

  function product() {
    let value = term();
    for (let sign; (sign = skip('*') || skip('/'));) value = sign === '*' ? value * term() : value / term();
    return value;
  }

  function term() {
    const token = tokens.pop() ?? '';
    if (!Object.hasOwn(FUNCTIONS, token)) return parseFloat(token) * (token.endsWith('%') ? Number(whole) / 100 : 1);
    const values = [sum()];
    while (skip(',')) values.push(sum());
    return skip(')') ? FUNCTIONS[token](...values) : NaN;
  }

  return sum();
}

module.exports = { evaluate };
