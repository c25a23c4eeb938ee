'use strict';
// An element's members for its size, its place and its scrolling.

const { note } = require('host:core');
const { measure } = require('./rendering.js');

const scrolling = () => require('./scrolling.js');

/** @type {ThisType<any> & object} */
const boxMembers = {
  getBoundingClientRect() {
    noteIfEstimated('getBoundingClientRect()', this, ['width', 'height']);
    return measure().rectOf(this);
  },

  getClientRects() {
    return this.checkVisibility() ? [this.getBoundingClientRect()] : [];
  },

  checkVisibility() {
    return measure().isRendered(this);
  },

  get offsetParent() {
    return measure().offsetOf(this).parent;
  },

  scroll(...place) {
    return scrolling().scrollElement(this, place);
  },

  scrollTo(...place) {
    return scrolling().scrollElement(this, place);
  },

  scrollBy(...distance) {
    return scrolling().scrollElement(this, distance, true);
  },

  scrollIntoView(options = undefined) {
    return scrolling().scrollIntoView(this, options);
  },
};

/**
 * @param {(layout: ReturnType<typeof measure>, element: any) => number} read
 * @param {(value: number) => void} [set]
 */
function defineMeasure(name, read, set = undefined) {
  Object.defineProperty(boxMembers, name, {
    get() {
      const sizes = /Width|Height/.exec(name)?.map((size) => size.toLowerCase()) ?? [];
      noteIfEstimated(name, this, sizes);
      return Math.round(read(measure(), this));
    },
    set,
    configurable: true,
  });
}

/** There is no real layout, so only a size that a style gives is exact. */
function noteIfEstimated(what, element, sizes) {
  const isGiven = (size) => require('../css/cascade.js').styleOf(element).has(size);
  if (measure().isRendered(element) && !sizes.every(isGiven)) note('MadeUp', what);
}

for (const name of ['Width', 'Height']) {
  const dimension = name.toLowerCase();
  defineMeasure(`offset${name}`, (layout, element) => layout.sizeOf(element, 'border')[dimension]);
  defineMeasure(`client${name}`, (layout, element) => layout.clientSizeOf(element)[dimension]);
  defineMeasure(`scroll${name}`, (layout, element) => layout.scrollSizeOf(element)[dimension]);
}

for (const name of ['Left', 'Top']) {
  const side = name.toLowerCase();
  defineMeasure(`offset${name}`, (layout, element) => layout.offsetOf(element)[side]);
  defineMeasure(`client${name}`, (layout, element) => layout.edges(element, 'border')[side === 'top' ? 0 : 3]);
  defineMeasure(
    `scroll${name}`,
    (layout, element) => layout.scrollOf(element)[side],
    function (offset) {
      this.scrollTo({ [side]: offset });
    },
  );
}

module.exports = { boxMembers };
