'use strict';
// `util.MIMEType`.

const { TOKEN } = require('../../web/globals/platform.js');
const { coded } = require('../errors/index.js');

class MIMEParams extends Map {
  get(name) {
    return super.get(name) ?? null;
  }

  toString() {
    const quoted = (value) => (TOKEN.test(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`);
    return [...this].map(([name, value]) => `${name}=${quoted(value)}`).join(';');
  }
}

class MIMEType {
  params = new MIMEParams();

  constructor(text) {
    const [, type, subtype, rest] = /^\s*([^/]*)\/([^;]*?)\s*(;.*)?$/s.exec(text) ?? [];
    if (!TOKEN.test(type ?? '') || !TOKEN.test(subtype)) {
      throw coded(
        TypeError,
        'ERR_INVALID_MIME_SYNTAX',
        `The MIME syntax for a ${TOKEN.test(type ?? '') ? 'subtype' : 'type'} in "${text}" is invalid`,
      );
    }
    this.type = type.toLowerCase();
    this.subtype = subtype.toLowerCase();
    for (const [, name, inQuotes, bare] of (rest ?? '').matchAll(/;\s*([^=;]+)=(?:"((?:\\.|[^"])*)"|([^;]+))/g)) {
      if (!this.params.has(name.toLowerCase()))
        this.params.set(name.toLowerCase(), inQuotes?.replace(/\\(.)/g, '$1') ?? bare.trimEnd());
    }
  }

  get essence() {
    return `${this.type}/${this.subtype}`;
  }

  toString() {
    return this.params.size > 0 ? `${this.essence};${this.params}` : this.essence;
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
