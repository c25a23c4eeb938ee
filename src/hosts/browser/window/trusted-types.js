'use strict';
// Libraries make a policy wherever they can. The page enforces none, so a trusted value is only its text.

const { defineInterface } = require('../../web/globals/platform.js');

class TrustedValue {
  #text;

  constructor(text) {
    this.#text = `${text ?? ''}`;
  }

  toString() {
    return this.#text;
  }

  toJSON() {
    return this.#text;
  }
}

class TrustedHTML extends TrustedValue {}
class TrustedScript extends TrustedValue {}
class TrustedScriptURL extends TrustedValue {}

const KINDS = { HTML: TrustedHTML, Script: TrustedScript, ScriptURL: TrustedScriptURL };

const trustedTypes = {
  emptyHTML: new TrustedHTML(''),
  emptyScript: new TrustedScript(''),

  createPolicy(name, rules = {}) {
    const makers = Object.entries(KINDS).map(([kind, Class]) => [
      `create${kind}`,
      (...values) => new Class(rules[`create${kind}`](...values)),
    ]);
    return { name, ...Object.fromEntries(makers) };
  },
};

for (const [kind, Class] of Object.entries(KINDS)) {
  defineInterface(Class);
  trustedTypes[`is${kind}`] = (value) => value instanceof Class;
}

module.exports = { TrustedHTML, TrustedScript, TrustedScriptURL, trustedTypes };
