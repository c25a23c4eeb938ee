'use strict';
// Documents other than the page. Nothing in them runs or loads.

const { unsupported } = require('host:core');
const dom = require('host:dom');
const { defineInterface, lacking } = require('../../web/globals/platform.js');
require('./index.js');
const { extrasOf } = require('./node.js');
const { wrap } = require('./wrappers.js');

class DOMParser {
  parseFromString(text, type) {
    return type === 'text/html' ? parseDocument(`${text}`) : unsupported(`DOMParser for ${type}`);
  }
}

defineInterface(DOMParser);

const implementation = {
  createHTMLDocument: (title = undefined) =>
    Object.assign(parseDocument('<!doctype html>'), title === undefined ? {} : { title }),
  hasFeature: () => true,
};

lacking(implementation, 'DOMImplementation', 'createDocument createDocumentType');

function parseDocument(html) {
  const parsed = wrap(dom.parseDocument(html));
  for (const script of parsed.scripts) extrasOf(script).hasStarted = true;
  return parsed;
}

module.exports = { DOMParser, implementation, parseDocument };
