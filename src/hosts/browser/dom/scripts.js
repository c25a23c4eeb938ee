'use strict';
// `<script>`: which kind one is, and when it runs.

const { hook } = require('host:browser');
const { runModule, runScript } = require('host:loading');
const { fire } = require('../../web/events/index.js');
require('./index.js');
const { defineElement } = require('./reflection.js');
const { HTMLElement } = require('./html-element.js');
const { extrasOf } = require('./node.js');
const { load } = require('./resources.js');
const { reactions, wrap } = require('./wrappers.js');

/**
 * @typedef {object} Script
 * @property {any} element
 * @property {'now' | 'blocking' | 'deferred' | 'async'} timing as the parser must treat it
 * @property {boolean} isModule
 * @property {boolean} isReady it needs nothing more from the network
 * @property {string} [address]
 * @property {number[]} [range] of its text in the page's source
 */

/** How the trace tells a script that runs whenever it arrives from one that keeps its place. */
const ASYNC = '<script async>';

const HAS_IMPORTS = /\b(import|from)\s*["']/;

const parsing = {
  /** The classic script that is running. @type {any} */
  current: null,
  /** The script that the parser has stopped at. @type {any} */
  script: null,
  /** What `document.write` has added before there was a body to hold it. @type {any[]} */
  early: [],
  /** What it has added from a script on that must be fetched first. @type {any[]} */
  heldBack: [],
};

/** @type {any} */
const Base = HTMLElement;

class HTMLScriptElement extends Base {
  /** One that code has made is async unless it is told not to be. */
  get async() {
    return this.hasAttribute('async') || !extrasOf(this).keepsOrder;
  }

  set async(isAsync) {
    extrasOf(this).keepsOrder = true;
    this.toggleAttribute('async', Boolean(isAsync));
  }

  get text() {
    return this.textContent;
  }

  set text(text) {
    this.textContent = text;
  }

  /** Code has inserted it. With nothing to fetch, a classic one runs there and then, and a module two tasks later. */
  [reactions.arrived]() {
    const script = this.isConnected && describe(this);
    if (!script) return;
    if (script.timing === 'now') run(script);
    else if (script.isReady) load(ASYNC, '', () => load(ASYNC, '', () => run(script), 0), 0);
    else fetchScript({ ...script, timing: 'async' }, () => run(script));
  }

  [reactions.attributeChanged](name, value, oldValue) {
    super[reactions.attributeChanged](name, value, oldValue);
    if (name === 'src') this[reactions.arrived]();
  }
}

defineElement(HTMLScriptElement);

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
  if (type === 'importmap') return void mapImports(JSON.parse(element.text));
  if (!isModule && (element.noModule || !/^$|(java|ecma)script$/.test(type))) return undefined;
  extrasOf(element).hasStarted = true;
  if (element.getAttribute('src') === '') return void load('<script>', '', () => fire(element, 'error'));
  const isReady = !address && !(isModule && HAS_IMPORTS.test(element.text));
  const later = element.hasAttribute('async') ? 'async' : isModule || element.defer ? 'deferred' : 'blocking';
  return { element, timing: address || isModule ? later : 'now', isModule, isReady, address, range };
}

function mapImports({ imports = {}, scopes }) {
  if (scopes) require('host:core').unsupported('the scopes of an import map');
  const folders = Object.keys(imports)
    .filter((name) => name.endsWith('/'))
    .sort();
  hook('mapImport', (specifier) => {
    const name = Object.hasOwn(imports, specifier) ? specifier : folders.findLast((it) => specifier.startsWith(it));
    return name && require('../location/index.js').resolve(imports[name] + specifier.slice(name.length));
  });
}

/** Adds what `document.write` was given. A script that must be fetched holds back what follows it. */
function write(written) {
  const nodes = [...written.childNodes];
  const blocker = parsing.heldBack.length > 0 ? 0 : nodes.findIndex((node) => node.matches?.('script[src]'));
  if (parsing.script && blocker >= 0) parsing.heldBack.push(...nodes.splice(blocker));
  place(nodes);
}

function place(nodes, script = parsing.script) {
  const { body } = wrap(0);
  if (!body) parsing.early.push(...nodes.filter((node) => node.localName !== 'script'));
  (script?.parentNode ?? body)?.append(...nodes);
}

/**
 * @param {Script} script
 * @param {() => void} then
 */
function fetchScript(script, then) {
  load(script.timing === 'async' ? ASYNC : '<script>', script.address ?? '', () => {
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
    runScript({
      text: require('host:text').decodeText(require('../network/server.js').answer(address).bytes),
      address,
    });
  } else {
    runScript({ text: element.text, range });
  }
  parsing.current = outer;
  if (address) fire(element, 'load');
}

module.exports = { HTMLScriptElement, describe, fetchScript, parsing, place, run, write };
