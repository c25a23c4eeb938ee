'use strict';
// WebAssembly's binary format.

const { unsupported } = require('host:core');

const KINDS = ['function', 'table', 'memory', 'global'];
const I32 = 0x7f;
const I64 = 0x7e;
const V128 = 0x7b;

class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  byte() {
    if (this.isDone) unsupported('a WebAssembly module that is cut short');
    return this.bytes[this.at++];
  }

  unsigned() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  signed() {
    for (let value = 0n, bits = 0; ;) {
      const byte = this.byte();
      value |= BigInt(byte & 127) << BigInt(bits);
      bits += 7;
      if (byte < 128) return BigInt.asIntN(bits, value);
    }
  }

  /** Bytes that come after their count. */
  sized() {
    const size = this.unsigned();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /**
   * @template T
   * @param {() => T} item
   */
  list(item) {
    return Array.from({ length: this.unsigned() }, item);
  }

  name() {
    return String.fromCharCode(...this.sized());
  }

  limits() {
    const hasMaximum = this.byte() & 1;
    return { initial: this.unsigned(), maximum: hasMaximum ? this.unsigned() : undefined };
  }

  constant() {
    const opcode = this.byte();
    if (opcode !== 0x41 && opcode !== 0x42) refuseOpcode(opcode);
    const value = this.signed();
    this.byte();
    return opcode === 0x41 ? Number(value) : value;
  }
}

/** @param {number} opcode */
function refuseOpcode(opcode) {
  unsupported(`a WebAssembly instruction that starts with 0x${opcode.toString(16)}`);
}

/**
 * How to read an entry of each section, by its number, and the list that it joins.
 * @type {Record<number, [string, (it: Reader) => any]>}
 */
const SECTIONS = {
  1: ['types', (it) => (it.byte(), { parameters: it.sized(), results: it.sized() })],
  2: ['imports', readImport],
  3: ['functions', (it) => it.unsigned()],
  4: ['tables', (it) => (it.byte(), it.limits())],
  5: ['memories', (it) => it.limits()],
  6: ['globals', (it) => (it.byte(), it.byte(), it.constant())],
  7: ['exports', (it) => ({ name: it.name(), kind: KINDS[it.byte()], index: it.unsigned() })],
  9: ['elements', (it) => ({ offset: readOffset(it), items: it.list(() => it.unsigned()) })],
  10: ['bodies', (it) => it.sized()],
  11: ['data', (it) => ({ offset: readOffset(it), bytes: it.sized() })],
};
const START_SECTION = 8;

/** @param {Reader} reader */
function readImport(reader) {
  const [module, name, kind] = [reader.name(), reader.name(), KINDS[reader.byte()]];
  if (kind !== 'function') unsupported(`a WebAssembly module that imports a ${kind}`);
  return { module, name, type: reader.unsigned() };
}

/** @param {Reader} reader */
function readOffset(reader) {
  if (reader.unsigned() !== 0) unsupported('a passive WebAssembly segment');
  return reader.constant();
}

/**
 * @param {Uint8Array} bytes
 * @returns {Record<string, any>}
 */
function decode(bytes) {
  const file = new Reader(bytes);
  if (String(bytes.subarray(0, 8)) !== '0,97,115,109,1,0,0,0') unsupported('WebAssembly without its header');
  file.at = 8;
  /** @type {Record<string, any>} */
  const module = Object.fromEntries(Object.values(SECTIONS).map(([name]) => [name, []]));
  while (!file.isDone) {
    const [id, section] = [file.byte(), new Reader(file.sized())];
    const [name, read] = SECTIONS[id] ?? [];
    if (name) module[name] = section.list(() => read(section));
    else if (id === START_SECTION) module.start = section.unsigned();
  }
  return module;
}

module.exports = { I32, I64, Reader, V128, decode, refuseOpcode };
