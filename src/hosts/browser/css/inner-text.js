'use strict';
// `innerText`: the text as it is drawn.

const { styleOf } = require('./cascade.js');
const { computed } = require('./computed.js');

const TRANSFORMS = {
  uppercase: (text) => text.toUpperCase(),
  lowercase: (text) => text.toLowerCase(),
  capitalize: (text) => text.replace(/(?<!\S)\p{L}/gu, (letter) => letter.toUpperCase()),
};

function innerTextOf(root) {
  let [text, breaks, hasSpace] = ['', 0, false];
  const add = (piece) => {
    const gap =
      breaks > 0 ? '\n'.repeat(breaks) : hasSpace && !/[\n\t]$/.test(text) && !/^[\n\t]/.test(piece) ? ' ' : '';
    [text, breaks, hasSpace] = [text === '' ? piece : text + gap + piece, 0, false];
  };
  // A number asks for that many line breaks, and a string stands as it is.
  const pending = [...root.childNodes].reverse();
  while (pending.length > 0) {
    const item = pending.pop();
    if (typeof item === 'number') breaks = Math.max(breaks, item);
    else if (typeof item === 'string') add(item);
    else if (item.getAttribute) for (const part of partsOf(item).reverse()) pending.push(part);
    else if (item.nodeName === '#text') {
      for (const word of wordsOf(item)) {
        if (word === ' ') hasSpace = true;
        else add(word);
      }
    }
  }
  return text;
}

function partsOf(element) {
  const display = styleOf(element).get('display') ?? '';
  if (display === 'none' || element.localName === 'textarea') return [];
  if (element.localName === 'br') return ['\n'];
  if (display === 'table-cell') return [...element.childNodes, ...(element.nextElementSibling ? ['\t'] : [])];
  const breaks = !isVisible(element) || /^(inline|contents)/.test(display) ? 0 : element.localName === 'p' ? 2 : 1;
  return [breaks, ...element.childNodes, breaks];
}

/** With a single space for each run of white space that collapses. */
function wordsOf({ data, parentNode }) {
  if (!isVisible(parentNode) || data === '') return [];
  const text = TRANSFORMS[computed(parentNode, 'text-transform')]?.(data) ?? data;
  if (keepsSpaces(parentNode)) return [text];
  return text
    .replace(/[ \t\r\n]+/g, ' ')
    .split(/(^ | $)/)
    .filter(Boolean);
}

const isVisible = (element) => computed(element, 'visibility') === 'visible';

function keepsSpaces(element) {
  let at = element;
  while (at && !styleOf(at).has('white-space')) at = at.parentElement;
  return at !== null && /^(pre|break)/.test(styleOf(at).get('white-space') ?? '');
}

module.exports = { innerTextOf };
