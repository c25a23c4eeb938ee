'use strict';
// What the recorder knows of each resource, kept on the resource itself.

const log = require('./log.js');
const { Given, nextId } = require('./tags.js');

const { Op } = log;

/** What all resources of one type have in common. */
class Type {
  /** @type {Map<string, Type>} */
  static #byName = new Map();

  /**
   * @param {string} name
   * @param {any} example
   */
  constructor(name, example) {
    this.isMicro = name === 'TickObject' || name === 'Microtask';
    this.isTimer = name === 'Timeout';
    this.isNative = !this.isMicro && !this.isTimer && name !== 'Immediate';
    this.isHandle = this.isNative && typeof example.hasRef === 'function';
    this.id = log.nameId(name);
  }

  /**
   * @param {string} name
   * @param {unknown} example
   */
  static of(name, example) {
    let type = Type.#byName.get(name);
    if (!type) Type.#byName.set(name, (type = new Type(name, example)));
    return type;
  }
}

/** What is known of one resource. */
class Entry {
  id = nextId();
  /** @type {any} Set while it is watched as one that may keep the loop alive. */
  resource;
  holds = false;

  /**
   * @param {Type} type
   * @param {number} origin The last site of the user's that it goes back to.
   */
  constructor(type, origin) {
    this.type = type;
    this.origin = origin;
  }

  /**
   * @param {any} resource
   * @param {number} site
   */
  announce(resource, site) {
    if (!this.type.isTimer) log.add(Op.RESOURCE, site, this.id, this.type.id);
    else log.add(resource._repeat ? Op.INTERVAL : Op.TIMER, site, this.id, resource._idleTimeout);
  }
}

class Tag extends Given {
  /** @type {Entry | null} `null` if its callbacks are no jobs of their own. */
  #entry = null;

  /**
   * @param {any} resource
   * @param {Entry | null} entry
   */
  static set(resource, entry) {
    const tag = #entry in resource ? resource : new Tag(resource);
    tag.#entry = entry;
  }

  /** @param {any} resource */
  static get(resource) {
    return #entry in resource ? resource.#entry : undefined;
  }
}

module.exports = { Entry, Tag, Type };
