'use strict';
// Tables, and their short cuts for adding rows and cells.

const { failedTo } = require('../../web/globals/platform.js');
const { document } = require('./index.js');
const { defineElement } = require('./reflection.js');
const { liveSelection } = require('./family.js');
const { HTMLElement } = require('./html-element.js');
const { domError } = require('./wrappers.js');

const itemAt = (list, index) => Array.prototype.at.call(list, index);

/** @type {any} */
const Base = HTMLElement;

class HTMLTableSectionElement extends Base {
  get rows() {
    return liveSelection(this, ':scope > tr');
  }

  insertRow(index = -1) {
    return insertAt(this, 'insertRow', this.rows, index, 'tr');
  }

  deleteRow(index) {
    itemAt(this.rows, index)?.remove();
  }
}

class HTMLTableElement extends Base {
  get rows() {
    return liveSelection(this, ':scope > tr, :scope > * > tr');
  }

  get tBodies() {
    return liveSelection(this, ':scope > tbody');
  }

  get tHead() {
    return this.querySelector(':scope > thead');
  }

  get tFoot() {
    return this.querySelector(':scope > tfoot');
  }

  createTHead() {
    return this.tHead ?? this.insertBefore(document.createElement('thead'), this.querySelector('tbody, tfoot, tr'));
  }

  createTBody() {
    return this.insertBefore(document.createElement('tbody'), this.tFoot);
  }

  createTFoot() {
    return this.tFoot ?? this.appendChild(document.createElement('tfoot'));
  }

  insertRow(index = -1) {
    const section = lastRowIn(this)?.parentNode ?? itemAt(this.tBodies, -1) ?? this.createTBody();
    return insertAt(section, 'insertRow', this.rows, index, 'tr');
  }

  deleteRow(index) {
    itemAt(this.rows, index)?.remove();
  }
}

class HTMLTableRowElement extends Base {
  get cells() {
    return liveSelection(this, ':scope > td, :scope > th');
  }

  get rowIndex() {
    return [...(this.closest('table')?.rows ?? [])].indexOf(this);
  }

  insertCell(index = -1) {
    return insertAt(this, 'insertCell', this.cells, index, 'td');
  }

  deleteCell(index) {
    itemAt(this.cells, index)?.remove();
  }
}

class HTMLTableCellElement extends Base {
  get cellIndex() {
    return [...(this.parentNode?.cells ?? [])].indexOf(this);
  }
}

defineElement(HTMLTableElement);
defineElement(HTMLTableSectionElement);
defineElement(HTMLTableRowElement);
defineElement(HTMLTableCellElement);

/** It does not ask `rows`, which is searched afresh after each change. */
function lastRowIn(parent) {
  for (let child = parent.lastElementChild; child; child = child.previousElementSibling) {
    const row = child.localName === 'tr' ? child : parent instanceof HTMLTableElement && lastRowIn(child);
    if (row) return row;
  }
  return undefined;
}

/** Puts a new element before `list[index]`, or else at the end of `parent`. */
function insertAt(parent, method, list, index, tag) {
  if (index < -1 || (index > 0 && index > list.length)) {
    const problem = `The value provided (${index}) is outside the range [-1, ${list.length}].`;
    throw domError('IndexSizeError', failedTo(parent.constructor.name, method), problem);
  }
  const next = index < 0 ? null : list.item(index);
  return (next?.parentNode ?? parent).insertBefore(document.createElement(tag), next);
}

module.exports = { HTMLTableCellElement, HTMLTableElement, HTMLTableRowElement, HTMLTableSectionElement };
