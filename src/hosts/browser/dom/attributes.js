'use strict';
// `element.attributes`. The list is as it was when it was read; each value is as it is now.

const { defineInterface, hide, showAs } = require('../../web/globals/platform.js');
const { nameTheRest } = require('../globals/lacking.js');

class Attr {
  nodeType = 2;
  namespaceURI = null;
  specified = true;

  constructor(element, name) {
    this.name = this.localName = this.nodeName = name;
    this.ownerElement = element;
  }

  get value() {
    return this.ownerElement.getAttribute(this.name);
  }

  set value(value) {
    this.ownerElement.setAttribute(this.name, value);
  }

  get nodeValue() {
    return this.value;
  }
}

class NamedNodeMap {
  item(index) {
    return this[index] ?? null;
  }

  getNamedItem(name) {
    return Array.prototype.find.call(this, (attribute) => attribute.name === name) ?? null;
  }
}

hide(NamedNodeMap.prototype, Symbol.iterator, Array.prototype.values);
defineInterface(Attr, ['name', 'value']);
defineInterface(NamedNodeMap);
nameTheRest(NamedNodeMap.prototype, 'NamedNodeMap');
showAs(NamedNodeMap, (map) => [...map]);

function attributesOf(element) {
  const attributes = element.getAttributeNames().map((name) => new Attr(element, name));
  const map = Object.assign(new NamedNodeMap(), attributes);
  hide(map, 'length', attributes.length);
  for (const attribute of attributes) if (!(attribute.name in map)) hide(map, attribute.name, attribute);
  return map;
}

module.exports = { Attr, NamedNodeMap, attributesOf };
