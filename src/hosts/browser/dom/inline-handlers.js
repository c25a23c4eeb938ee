'use strict';
// Attributes such as `onclick`.

const { probeHandler } = require('host:loading');
const { reportError } = require('host:core');
const dom = require('host:dom');
const { setHandler } = require('../../web/events/index.js');
const { hide } = require('../../web/globals/platform.js');
const { WINDOW_EVENTS } = require('./element.js');
const { handleOf, wrap } = require('./wrappers.js');

/** The code is compiled when it is first called. */
function setInlineHandler(element, name, code) {
  const type = name.slice(2);
  const target = element.localName === 'body' && WINDOW_EVENTS.includes(type) ? globalThis : element;
  let compiled;
  const handler = function (...values) {
    try {
      compiled ??= compileHandler(element, name, code);
    } catch (error) {
      return reportError(error);
    }
    return Reflect.apply(compiled, this, values);
  };
  hide(handler, 'toString', () => `function ${name}(event) {\n${code}\n}`);
  setHandler(target, type, code === null ? null : Object.defineProperty(handler, 'name', { value: name }));
}

/** Its code sees the members of the element, its form and the document as if they were variables. */
function compileHandler(element, name, code) {
  const form = /^(button|input|select|textarea)$/.test(element.localName)
    ? element.form
    : element.localName === 'form'
      ? element
      : null;
  const isOnError = name === 'onerror' && element.localName === 'body';
  const parameters = isOnError ? 'event, source, lineno, colno, error' : 'event';
  const compile = (body) => {
    const scoped = `with (this[0]) with (this[1]) with (this[2]) with (this[3]) return function (${parameters}) {${body}\n}`;
    return Function(scoped).call([wrap(0), controlsByName(form), form ?? {}, element]);
  };
  const plain = compile(code);
  const alike = (dom.query(0, `[${name}]`, true) ?? []).filter((handle) => dom.attribute(handle, name) === code);
  const probed = probeHandler(name, code, Math.max(0, alike.indexOf(handleOf(element))));
  return probed === undefined ? plain : compile(probed);
}

function controlsByName(form) {
  const names = [...(form?.elements ?? [])].map((control) => control.name).filter(Boolean);
  return Object.fromEntries(names.map((name) => [name, form.elements[name]]));
}

module.exports = { setInlineHandler };
