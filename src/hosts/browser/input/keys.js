'use strict';
// A US keyboard: the `code` and `keyCode` of each key.

/** @type {Map<string, { code: string, keyCode: number }>} */
const KEYS = new Map();

const add = (keys, code, keyCode) => keys.forEach((key) => KEYS.set(key, { code, keyCode }));

const NAMED = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
};
for (const [name, keyCode] of Object.entries(NAMED)) add([name], name, keyCode);

for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')
  add([letter, letter.toLowerCase()], `Key${letter}`, letter.charCodeAt(0));
[...')!@#$%^&*('].forEach((sign, digit) => add([sign, `${digit}`], `Digit${digit}`, 48 + digit));

for (const [signs, code, keyCode] of /** @type {const} */ ([
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
])) {
  add([...signs], code, keyCode);
}

module.exports = { KEYS };
