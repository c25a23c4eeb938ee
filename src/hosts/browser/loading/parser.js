'use strict';
// An HTML file, from its first tag to `load`.

const { post } = require('host:browser');
const { inlineScripts, isParserPaused, reach } = require('host:loading');
const dom = require('host:dom');
const { document } = require('../dom/index.js');
const { extrasOf } = require('../dom/node.js');
const { noteParsed, watchers } = require('../dom/tree.js');
const { completeWhenLoaded } = require('../dom/resources.js');
const { describe, fetchScript, parsing, place, run } = require('../dom/scripts.js');
const { wrap } = require('../dom/wrappers.js');

const sources = inlineScripts();
let nextSource = 0;
/** The last script that the parser has stopped at. */
let writer;

/** Deferred and module scripts, in order. @type {import('../dom/scripts.js').Script[]} */
const deferred = [];

/** Goes on until the end, or until a script has to be fetched. No task gets in before that. */
function parsePage() {
  if (!parseHeldBack()) return;
  for (let node = dom.parseNext(); node !== undefined; node = dom.parseNext()) {
    const element = dom.name(node) === 'script' ? wrap(node) : undefined;
    const range = element && rangeOf(dom.text(node));
    if (element) extrasOf(element).keepsOrder = true;
    const script = element?.isConnected && describe(element, range);
    noteParsed(node);
    if (parsing.early.length > 0) document.body?.append(...parsing.early.splice(0));
    if (script && !(take(script) && parseHeldBack())) return;
    // Only an observer can tell where the parser took a break.
    if (watchers.record && isParserPaused()) return void post({}, parsePage);
  }
  post({}, finishParsing);
}

/** Takes up what `document.write` has left over. Returns whether the parser may go on. */
function parseHeldBack() {
  for (let node = parsing.heldBack.shift(); node; node = parsing.heldBack.shift()) {
    const script = node.localName === 'script' && describe(node);
    place([node], writer);
    if (script && !take(script)) return false;
  }
  return true;
}

/** Returns whether the parser may go on. */
function take(script) {
  if (script.timing === 'now') {
    runInPlace(script);
  } else if (script.timing === 'blocking') {
    fetchScript(script, () => {
      runInPlace(script);
      post({}, parsePage);
    });
  } else if (script.timing === 'async') {
    fetchScript(script, () => run(script));
  } else {
    deferred.push(script);
    if (!script.isReady) fetchScript(script, runDeferred);
  }
  return script.timing !== 'blocking';
}

function runInPlace(script) {
  parsing.script = writer = script.element;
  run(script);
  parsing.script = null;
}

function finishParsing() {
  reach('interactive');
  runDeferred();
}

function runDeferred() {
  if (document.readyState === 'loading') return;
  while (deferred[0]?.isReady) run(/** @type {any} */ (deferred.shift()));
  if (deferred.length > 0) return;
  reach('DOMContentLoaded');
  completeWhenLoaded();
}

/** Where the next script with this text stands in the source. */
function rangeOf(text) {
  for (let index = nextSource; index < sources.length; index++) {
    if (sources[index].text.trim() !== text.trim()) continue;
    nextSource = index + 1;
    return sources[index].range;
  }
}

module.exports = { parsePage };
