'use strict';
// As much of `WebAssembly` as an HTTP parser needs, since undici brings its own in it: code on
// integers and bytes, compiled synchronously. The rest is named when it is met.

const { bytesOf, lacking } = require('../../web/globals/platform.js');
const { I32, I64, decode } = require('./decode.js');
const { HELPERS, RuntimeError } = require('./operators.js');
const { translate, typeOf } = require('./translate.js');

const PAGE = 65_536;

/** @type {WeakMap<Module, { decoded: Record<string, any>, link: Function }>} */
const compiled = new WeakMap();

class Module {
  constructor(source) {
    const decoded = decode(new Uint8Array(bytesOf(source) ?? []));
    const names = Array.from({ length: decoded.imports.length + decoded.bodies.length }, (_, index) => `f${index}`);
    const functions = names.map((name, index) =>
      index < decoded.imports.length ? `const ${name} = imported[${index}];` : translate(decoded, index),
    );
    const parameters = `{ ${Object.keys(HELPERS)} }, imported, memory, table, globals`;
    compiled.set(this, { decoded, link: new Function(parameters, `${functions.join('\n')}\nreturn [${names}];`) });
  }
}

/** What the translated code sees of its memory. */
class Pages {
  bytes = new Uint8Array();
  view = new DataView(this.bytes.buffer);

  constructor({ initial = 0, maximum = PAGE } = {}) {
    this.maximum = maximum;
    this.grow(initial);
  }

  vectorAt(address) {
    return this.bytes.slice(address, address + 16);
  }

  /** Gives the number of pages before, or -1. */
  grow(more) {
    const pages = this.bytes.length / PAGE;
    if (pages + more > this.maximum) return -1;
    if (more === 0) return pages;
    this.bytes = new Uint8Array(this.bytes.buffer.transfer((pages + more) * PAGE));
    this.view = new DataView(this.bytes.buffer);
    return pages;
  }
}

class Instance {
  /**
   * @param {Module} module
   * @param {Record<string, Record<string, Function>>} [given]
   */
  constructor(module, given = {}) {
    const { decoded, link } = compiled.get(module) ?? HELPERS.trap('Argument 0 must be a WebAssembly.Module');
    const [memory, table, globals] = [
      new Pages(decoded.memories[0]),
      /** @type {Function[]} */ ([]),
      [...decoded.globals],
    ];
    const imported = decoded.imports.map(({ module, name, type }) => {
      const [callee, [result]] = [given[module][name], decoded.types[type].results];
      return (...values) => convert(callee(...values), result);
    });
    const functions = link(HELPERS, imported, memory, table, globals);
    for (const { offset, items } of decoded.elements) items.forEach((it, at) => (table[offset + at] = functions[it]));
    for (const { offset, bytes } of decoded.data) memory.bytes.set(bytes, offset);

    const exporters = {
      function: (index) => {
        const { parameters } = typeOf(decoded, index);
        return (...values) => functions[index](...Array.from(parameters, (type, at) => convert(values[at], type)));
      },
      global: (index) => Object.defineProperty({}, 'value', { get: () => globals[index] }),
      memory: () =>
        Object.defineProperty({ grow: (more) => memory.grow(more) }, 'buffer', { get: () => memory.bytes.buffer }),
      table: () => ({ get: (index) => table[index] ?? null }),
    };
    this.exports = Object.fromEntries(decoded.exports.map(({ name, kind, index }) => [name, exporters[kind](index)]));
    functions[decoded.start]?.();
  }
}

/** A value that JavaScript hands in. */
function convert(value, type) {
  return type === I64 ? HELPERS.i64(value) : type === I32 ? value | 0 : value;
}

module.exports = lacking(
  { Instance, Module, RuntimeError },
  'WebAssembly',
  'Memory Table compile instantiate validate',
);
