'use strict';
// Media queries, for a desktop screen that never changes.

const { unsupported } = require('host:core');
const { holds } = require('host:css');
const { EventTarget, defineHandlers } = require('../../web/events/index.js');
const { defineInterface } = require('../../web/globals/platform.js');
const { innerHeight, innerWidth } = require('../window/device.js');

const SIZES = { width: innerWidth, height: innerHeight };
const FEATURES = {
  'any-hover': 'hover',
  'any-pointer': 'fine',
  'display-mode': 'browser',
  'forced-colors': 'none',
  hover: 'hover',
  orientation: 'landscape',
  pointer: 'fine',
  'prefers-color-scheme': 'light',
  'prefers-contrast': 'no-preference',
  'prefers-reduced-motion': 'no-preference',
};

class MediaQueryList extends EventTarget {
  /** @param {string} media */
  constructor(media) {
    super();
    this.media = media;
    this.matches = mediaMatches(media) ?? unsupported(`the media query ${media}`);
  }

  addListener(callback) {
    this.addEventListener('change', callback);
  }

  removeListener(callback) {
    this.removeEventListener('change', callback);
  }
}

defineHandlers(MediaQueryList.prototype, ['change']);
defineInterface(MediaQueryList, ['media', 'matches']);

function matchMedia(query) {
  return new MediaQueryList(`${query}`.trim());
}

/** @returns {boolean | undefined} nothing, if it asks what we do not know */
const mediaMatches = (queries) => holds(queries, termHolds);

/** @param {string} term */
function termHolds(term) {
  const condition = term.toLowerCase();
  if (!condition.startsWith('(')) return condition === 'all' || condition === 'screen';
  // `(400px <= width <= 900px)` is two terms, the first of them turned round.
  const [, least, sign, orEqual, size, rest] = /^\(\s*(\d\S*?)\s*([<>])(=?)\s*([a-z]+)\s*(.*)\)$/.exec(condition) ?? [];
  if (size)
    return (
      termHolds(`(${size} ${sign === '<' ? '>' : '<'}${orEqual} ${least})`) && (!rest || termHolds(`(${size} ${rest})`))
    );
  const [, bound, feature, relation, value] =
    /^\(\s*(min-|max-)?([a-z-]+)\s*(?:(:|[<>]=?)\s*(.*?))?\s*\)$/.exec(condition) ?? [];
  if (Object.hasOwn(FEATURES, feature)) return value ? FEATURES[feature] === value : !/^no/.test(FEATURES[feature]);
  if (!Object.hasOwn(SIZES, feature) || !value) return undefined;
  const excess = SIZES[feature] - parseFloat(value) * (value.endsWith('em') ? 16 : 1);
  if (excess === 0) return relation !== '<' && relation !== '>';
  return excess > 0 ? bound === 'min-' || relation.startsWith('>') : bound === 'max-' || relation.startsWith('<');
}

module.exports = { MediaQueryList, matchMedia, mediaMatches, termHolds };
