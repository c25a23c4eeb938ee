'use strict';
// Patterns with `*`, `**`, `?`, `[a-z]` and `{a,b}`.

const { unsupported } = require('host:core');

const MAGIC = /[*?[{]/;
const PARTS = { '*': '[^/]*', '?': '[^/]', '{': '(?:', '}': ')' };

function sourceOf(name) {
  let depth = 0;
  const translate = (token) => {
    depth += Number(token === '{') - Number(token === '}');
    if (token.length > 1) return token.replace('[!', '[^');
    return PARTS[token] ?? (token === ',' && depth > 0 ? '|' : token.replace(/[^\w,]/, '\\$&'));
  };
  const visible = name.startsWith('.') ? '' : '(?!\\.)';
  return name === '**' ? '(?:(?!\\.)[^/]+/)*' : `${visible}${name.replace(/\[.+?\]|./gs, translate)}/`;
}

/** @param {string} pattern */
function matcherOf(pattern) {
  if (/[!?*+@]\(|\{[^}]*\//.test(pattern)) unsupported(`the glob pattern ${pattern}`);
  const names = pattern.replace(/^\.\//, '').split('/');
  const upTo = (count) => new RegExp(`^${names.slice(0, count).map(sourceOf).join('')}$`);
  const [whole, starts] = [upTo(Infinity), names.map((name, index) => upTo(index + Number(name === '**')))];
  return {
    /** The folder under which all matches lie. */
    base:
      names
        .slice(
          0,
          names.findIndex((name) => MAGIC.test(name)),
        )
        .join('/') || (names[0] ? '.' : '/'),
    matches: (path) => whole.test(`${path}/`),
    mayHold: (folder) => starts.some((start) => start.test(`${folder}/`)),
  };
}

module.exports = { matcherOf };
