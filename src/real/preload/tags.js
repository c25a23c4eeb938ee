'use strict';
// Private fields can be added to any object, through a constructor that returns it. The program
// cannot see them, and they are quicker than a `WeakMap`.

class Given {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

let lastId = 0;

/** Ids wrap round in a long run. 0 stands for none. */
function nextId() {
  lastId = (lastId + 1) | 0 || 1;
  return lastId;
}

module.exports = { Given, nextId };
