'use strict';
// `<script>`: which kind one is, and when it runs.

const { post, runModule, runScript } = require('host:browser');
const { fire } = require('../../web/events.js');
require('./index.js');
const { reflect } = require('./element.js');
const { HTMLElement, defineElement, reflectAddress } = require('./html-element.js');
const { extrasOf } = require('./node.js');
const { load } = require('./resources.js');
const { reactions } = require('./wrappers.js');

/**
 * @typedef {object} Script
 * @property {any} element
 * @property {'now' | 'blocking' | 'deferred' | 'async'} timing as the parser must treat it
 * @property {boolean} isModule
 * @property {boolean} isReady it needs nothing more from the network
 * @property {string} [address]
 * @property {number[]} [range] of its text in the page's source
 */

const HAS_IMPORTS = /\b(import|from)\s*["']/;

const parsing = {
  /** The classic script that is running. @type {any} */
  current: null,
  /** The script that the parser has stopped at. @type {any} */
  script: null,
  /** What `document.write` has added before there was a body to hold it. @type {any[]} */
  early: [],
};

/** @type {any} */
const Base = HTMLElement;

class HTMLScriptElement extends Base {
  get text() {
    return this.textContent;
  }

  set text(text) {
    this.textContent = text;
  }

  /** Code has inserted it. One with no file to fetch runs there and then. */
  [reactions.arrived]() {
    const script = this.isConnected && describe(this);
    if (!script) return;
    if (script.timing === 'now') run(script);
    else if (script.isReady) post({}, () => run(script));
    else fetchScript(script, () => run(script));
  }

  [reactions.attributeChanged](name, value, oldValue) {
    super[reactions.attributeChanged](name, value, oldValue);
    if (name === 'src') this[reactions.arrived]();
  }
}

reflect(HTMLScriptElement, {
  type: '',
  charset: '',
  crossOrigin: null,
  integrity: '',
  async: false,
  defer: false,
  noModule: false,
});
reflectAddress(HTMLScriptElement, 'src');
defineElement(HTMLScriptElement, 'script');

/**
 * Starts on a script, unless it has been started before or is not to be run.
 * @param {any} element
 * @param {number[]} [range]
 * @returns {Script | undefined}
 */
function describe(element, range = undefined) {
  const type = element.type.trim().toLowerCase();
  const isModule = type === 'module';
  const address = element.hasAttribute('src') ? element.src : undefined;
  if (extrasOf(element).hasStarted || (!address && element.text === '')) return undefined;
  if (type === 'importmap') require('host:core').unsupported('<script type="importmap">');
  if (!isModule && (element.noModule || !/^$|(java|ecma)script$/.test(type))) return undefined;
  extrasOf(element).hasStarted = true;
  const isReady = !address && !(isModule && HAS_IMPORTS.test(element.text));
  const later = element.async ? 'async' : isModule || element.defer ? 'deferred' : 'blocking';
  return { element, timing: address || isModule ? later : 'now', isModule, isReady, address, range };
}

/**
 * @param {Script} script
 * @param {() => void} then
 */
function fetchScript(script, then) {
  load('<script>', script.address ?? '', () => {
    script.isReady = true;
    then();
  });
}

/** @param {Script} script */
function run({ element, isModule, address, range }) {
  const outer = parsing.current;
  parsing.current = isModule ? null : element;
  if (isModule) {
    // By way of an import, a file is evaluated once, however many scripts ask for it.
    runModule(address ? { text: `import ${JSON.stringify(address)};` } : { text: element.text, range });
  } else if (address) {
    runScript({ text: require('host:text').decodeUtf8(require('../server.js').answer(address).bytes), address });
  } else {
    runScript({ text: element.text, range });
  }
  parsing.current = outer;
  if (address) fire(element, 'load');
}

module.exports = { HTMLScriptElement, describe, fetchScript, parsing, run };
