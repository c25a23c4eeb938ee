'use strict';
// The terminal styles that `util.styleText` knows: the code that starts each, and the one that ends it.

/** @type {Record<string, [number, number]>} */
const colors = {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
  gray: [90, 39],
  grey: [90, 39],
  bgGray: [100, 49],
  bgGrey: [100, 49],
};

for (const [offset, name] of ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'].entries()) {
  const background = `bg${name[0].toUpperCase()}${name.slice(1)}`;
  colors[name] = [30 + offset, 39];
  colors[`${name}Bright`] = [90 + offset, 39];
  colors[background] = [40 + offset, 49];
  colors[`${background}Bright`] = [100 + offset, 49];
}

module.exports = { colors };
