'use strict';
const { defineInterface, showAs } = require('../../web/globals/platform.js');

class DOMRect {
  static fromRect({ x = 0, y = 0, width = 0, height = 0 } = {}) {
    return new DOMRect(x, y, width, height);
  }

  constructor(x = 0, y = 0, width = 0, height = 0) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }

  get top() {
    return Math.min(this.y, this.y + this.height);
  }

  get right() {
    return Math.max(this.x, this.x + this.width);
  }

  get bottom() {
    return Math.max(this.y, this.y + this.height);
  }

  get left() {
    return Math.min(this.x, this.x + this.width);
  }

  toJSON() {
    const { x, y, width, height, top, right, bottom, left } = this;
    return { x, y, width, height, top, right, bottom, left };
  }
}

defineInterface(DOMRect);
showAs(DOMRect, (rect) => rect.toJSON());

module.exports = { DOMRect, DOMRectReadOnly: DOMRect };
