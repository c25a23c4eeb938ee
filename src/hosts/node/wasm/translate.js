'use strict';
// One WebAssembly function as JavaScript. Each height of its stack is a variable, `s0` and up.

const { I64, Reader, V128, refuseOpcode } = require('./decode.js');
const { LOADS, OPERATORS, STORES, VECTOR_OPERATORS } = require('./operators.js');

const NO_RESULT = -64n;
const ZEROS = { [I64]: '0n', [V128]: 'new Uint8Array(16)' };

class Translator {
  /** @type {string[]} */
  lines = [];
  height = 0;
  tallest = 1;
  /** @type {{ base: number, results: number, isLoop: boolean }[]} */
  blocks = [];

  /**
   * @param {Record<string, any>} module
   * @param {Reader} code
   */
  constructor(module, code) {
    this.module = module;
    this.code = code;
  }

  /** Code after a branch never runs, and may take what is not there. */
  pop() {
    return `s${Math.max(0, --this.height)}`;
  }

  push(value) {
    this.lines.push(`s${Math.max(0, this.height++)} = ${value};`);
    this.tallest = Math.max(this.tallest, this.height);
  }

  open(head, isLoop, results = this.blockResults()) {
    this.lines.push(`b${this.blocks.length}: ${head} {`);
    this.blocks.push({ base: this.height, results, isLoop });
  }

  blockResults() {
    const type = this.code.signed();
    if (type >= 0n) refuseOpcode(0x02);
    return Number(type !== NO_RESULT);
  }

  close() {
    const [{ base, results, isLoop }] = this.blocks.splice(-1);
    this.lines.push(isLoop ? 'break; }' : '}');
    this.height = base + results;
    this.tallest = Math.max(this.tallest, this.height);
  }

  branch(depth) {
    const label = this.blocks.length - 1 - depth;
    const { base, results, isLoop } = this.blocks[label];
    if (isLoop) return `continue b${label};`;
    return `${results && base >= 0 ? `s${base} = s${Math.max(0, this.height - 1)}; ` : ''}break b${label};`;
  }

  call(callee, { parameters, results }) {
    const call = `${callee}(${Array.from(parameters, () => this.pop()).reverse()})`;
    if (results.length > 0) this.push(call);
    else this.lines.push(`${call};`);
  }

  address() {
    this.code.unsigned();
    return `(${this.pop()} >>> 0) + ${this.code.unsigned()}`;
  }

  operate(template) {
    const operands = ['$c', '$b', '$a'].filter((operand) => template.includes(operand));
    this.push(operands.reduce((filled, operand) => filled.replaceAll(operand, this.pop()), template));
  }

  instruction(opcode) {
    if (OPERATORS[opcode]) return this.operate(OPERATORS[opcode]);
    if (LOADS[opcode]) {
      const [type, widen = ''] = LOADS[opcode].split(' ').reverse();
      return this.push(`${widen}(memory.view.get${type}(${this.address()}, true))`);
    }
    if (STORES[opcode]) {
      const [type, isWide] = STORES[opcode].split(' ').reverse();
      const value = isWide ? `Number(low(${this.pop()}, 32))` : this.pop();
      return this.lines.push(`memory.view.set${type}(${this.address()}, ${value}, true);`);
    }
    const translate = OTHERS[opcode] ?? (() => refuseOpcode(opcode));
    const statement = translate(this, this.code);
    if (statement) this.lines.push(statement);
  }
}

/** @type {Record<number, (it: Translator, code: Reader) => string | void>} */
const OTHERS = {
  0x00: () => "trap('unreachable');",
  0x01() {},
  0x02: (it) => it.open('', false),
  0x03: (it) => it.open('for (;;)', true),
  0x04: (it) => it.open(`if (${it.pop()})`, false),
  0x05: (it) => ((it.height = it.blocks[it.blocks.length - 1].base), '} else {'),
  0x0b: (it) => it.close(),
  0x0c: (it, code) => it.branch(code.unsigned()),
  0x0d: (it, code) => `if (${it.pop()}) { ${it.branch(code.unsigned())} }`,
  0x0e(it, code) {
    const index = it.pop();
    const cases = code.list(() => it.branch(code.unsigned())).map((branch, value) => `case ${value}: ${branch}`);
    return `switch (${index}) { ${cases.join(' ')} default: ${it.branch(code.unsigned())} }`;
  },
  0x0f: (it) => it.branch(it.blocks.length - 1),
  0x10(it, code) {
    const index = code.unsigned();
    it.call(`f${index}`, typeOf(it.module, index));
  },
  0x11(it, code) {
    const [type] = [code.unsigned(), code.unsigned()];
    it.call(`table[${it.pop()}]`, it.module.types[type]);
  },
  0x1a: (it) => void it.pop(),
  0x1b(it) {
    const [condition, otherwise, chosen] = [it.pop(), it.pop(), it.pop()];
    it.push(`${condition} ? ${chosen} : ${otherwise}`);
  },
  0x20: (it, code) => it.push(`l${code.unsigned()}`),
  0x21: (it, code) => `l${code.unsigned()} = ${it.pop()};`,
  0x22: (it, code) => it.push(`l${code.unsigned()} = ${it.pop()}`),
  0x23: (it, code) => it.push(`globals[${code.unsigned()}]`),
  0x24: (it, code) => `globals[${code.unsigned()}] = ${it.pop()};`,
  0x3f: (it, code) => (code.byte(), it.push('memory.grow(0)')),
  0x40: (it, code) => (code.byte(), it.push(`memory.grow(${it.pop()} >>> 0)`)),
  0x41: (it, code) => it.push(`${code.signed()}`),
  0x42: (it, code) => it.push(`${code.signed()}n`),
  0xfc(it, code) {
    const [size, source, target] = [it.pop(), it.pop(), it.pop()];
    const kind = code.unsigned();
    if (kind !== 10 && kind !== 11) refuseOpcode(0xfc);
    code.at += kind === 10 ? 2 : 1;
    if (kind === 10) return `memory.bytes.copyWithin(${target}, ${source}, ${source} + ${size});`;
    return `memory.bytes.fill(${source}, ${target}, ${target} + ${size});`;
  },
  0xfd(it, code) {
    const kind = code.unsigned();
    if (kind === 0x00) return it.push(`memory.vectorAt(${it.address()})`);
    if (kind === 0x0b) return `memory.bytes.set(${it.pop()}, ${it.address()});`;
    if (kind === 0x0c) return it.push(`Uint8Array.of(${code.bytes.subarray(code.at, (code.at += 16))})`);
    it.operate(VECTOR_OPERATORS[kind] ?? refuseOpcode(0xfd));
  },
};

/**
 * Imported functions are numbered first.
 * @param {Record<string, any>} module
 * @param {number} index
 */
function typeOf({ types, imports, functions }, index) {
  return types[imports[index]?.type ?? functions[index - imports.length]];
}

/**
 * @param {Record<string, any>} module
 * @param {number} index
 */
function translate(module, index) {
  const code = new Reader(module.bodies[index - module.imports.length]);
  const { parameters, results } = typeOf(module, index);
  if (results.length > 1) refuseOpcode(0x0f);
  const zeros = code.list(() => Array(code.unsigned()).fill(ZEROS[code.byte()] ?? '0')).flat();
  const translator = new Translator(module, code);
  translator.open('', false, results.length);
  while (!code.isDone) translator.instruction(code.byte());

  const locals = zeros.map((zero, local) => `l${parameters.length + local} = ${zero}`);
  const stack = Array.from({ length: translator.tallest }, (_, height) => `s${height}`);
  const head = `function f${index}(${Array.from(parameters, (_, local) => `l${local}`)})`;
  const tail = results.length > 0 ? 'return s0;' : '';
  return `${head} { let ${[...stack, ...locals]};\n${translator.lines.join('\n')}\n${tail} }`;
}

module.exports = { translate, typeOf };
