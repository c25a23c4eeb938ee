'use strict';
// `<select>` and its options.

const { defineControl } = require('./controls.js');
const { defineElement } = require('./reflection.js');
const { liveSelection } = require('./family.js');
const { HTMLElement } = require('./html-element.js');
const { HTMLCollection } = require('./lists.js');
const { extrasOf } = require('./node.js');
const { changeState, untilChanged } = require('./tree.js');

const isMarked = (option) => extrasOf(option).checked ?? option.defaultSelected;

/** Each option asks for it, to know whether it is selected. */
const selectedIndexOf = untilChanged((select) => {
  const options = [...select.options];
  const { chosen, noneOf } = extrasOf(select).choice ?? {};
  if (select.multiple) return options.findIndex(isMarked);
  const markedOutside = options.findLastIndex((option) => extrasOf(option).checked);
  if (markedOutside >= 0) return markedOutside;
  if (options.includes(chosen)) return options.indexOf(chosen);
  // Having chosen none holds only until the options change.
  if (noneOf?.length === options.length && options.every((it, index) => it === noneOf[index])) return -1;
  const marked = options.findLastIndex(isMarked);
  return marked >= 0 ? marked : options.findIndex((option) => !option.disabled);
});

/** @type {any} */
const Base = HTMLElement;

class HTMLOptionsCollection extends HTMLCollection {
  /** The list itself answers for reading it. */
  set length(length) {
    for (const option of Array.prototype.slice.call(this, length)) option.remove();
  }
}

class HTMLSelectElement extends Base {
  get type() {
    return this.multiple ? 'select-multiple' : 'select-one';
  }

  get length() {
    return this.options.length;
  }

  set length(length) {
    this.options.length = length;
  }

  get options() {
    return liveSelection(this, 'option', HTMLOptionsCollection);
  }

  get selectedOptions() {
    return [...this.options].filter((option) => option.selected);
  }

  get selectedIndex() {
    return selectedIndexOf(this);
  }

  set selectedIndex(index) {
    const chosen = this.options[index];
    extrasOf(this).choice = chosen ? { chosen } : { noneOf: [...this.options] };
    for (const option of this.options) extrasOf(option).checked = this.multiple ? option === chosen : undefined;
    changeState();
  }

  get value() {
    return this.options[this.selectedIndex]?.value ?? '';
  }

  set value(value) {
    this.selectedIndex = [...this.options].findIndex((option) => option.value === `${value}`);
  }

  item(index) {
    return this.options.item(index);
  }

  add(option, before = null) {
    this.insertBefore(option, typeof before === 'number' ? this.options[before] : before);
  }

  remove(index = undefined) {
    if (index === undefined) super.remove();
    else this.options[index]?.remove();
  }
}

class HTMLOptionElement extends Base {
  get index() {
    return [...(this.closest('select')?.options ?? [this])].indexOf(this);
  }

  get label() {
    return this.getAttribute('label') ?? this.text;
  }

  set label(label) {
    this.setAttribute('label', label);
  }

  get text() {
    return this.textContent.trim();
  }

  set text(text) {
    this.textContent = text;
  }

  get value() {
    return this.getAttribute('value') ?? this.text;
  }

  set value(value) {
    this.setAttribute('value', value);
  }

  get selected() {
    const select = this.closest('select');
    if (select && !select.multiple) return select.options[select.selectedIndex] === this;
    return isMarked(this);
  }

  set selected(isSelected) {
    const select = this.closest('select');
    if (!select || select.multiple) extrasOf(this).checked = Boolean(isSelected);
    else if (isSelected || this.selected) select.selectedIndex = isSelected ? this.index : 0;
    changeState();
  }
}

defineControl(HTMLSelectElement);
defineElement(HTMLOptionElement);

module.exports = { HTMLOptionElement, HTMLOptionsCollection, HTMLSelectElement };
