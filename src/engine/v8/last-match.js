'use strict';
// `RegExp.$1` and its kin, which the engine lacks. Watching every match is slow, so this is loaded
// only for a program that names one of them.

const { apply, defineProperty } = Reflect;
const original = RegExp.prototype.exec;

/** @type {RegExpExecArray | undefined} */
let last;

/**
 * @this {RegExp}
 * @param {string} text
 */
RegExp.prototype.exec = function exec(text) {
  const match = apply(original, this, [text]);
  if (match) last = match;
  return match;
};

/**
 * @param {string} name
 * @param {number} group
 */
function expose(name, group) {
  defineProperty(RegExp, name, { get: () => last?.[group] ?? '', configurable: true });
}

expose('lastMatch', 0);
for (let group = 1; group <= 9; group++) expose(`$${group}`, group);
