'use strict';
// The integer instructions of WebAssembly as JavaScript, by opcode. `$a`, `$b` and `$c` are the operands.
// An i32 is a signed number, and an i64 a signed BigInt. A v128 is a Uint8Array that never changes.

/**
 * @param {number} first
 * @param {string[]} templates
 */
const from = (first, templates) => templates.map((template, index) => [first + index, template]);

/** @param {(operand: string) => string} unsigned */
function comparisons(unsigned) {
  const both = (operator) => [`+($a ${operator} $b)`, `+(${unsigned('$a')} ${operator} ${unsigned('$b')})`];
  return ['+!$a', '+($a === $b)', '+($a !== $b)', ...['<', '>', '<=', '>='].flatMap(both)];
}

const OPERATORS = Object.fromEntries([
  ...from(
    0x45,
    comparisons((operand) => `${operand} >>> 0`),
  ),
  ...from(
    0x50,
    comparisons((operand) => `u64(${operand})`),
  ),
  ...from(0x67, ['clz32($a)', 'trailingZeros($a >>> 0, 32)', 'ones($a >>> 0)']),
  ...from(0x6a, ['$a + $b | 0', '$a - $b | 0', 'imul($a, $b)']),
  ...from(0x6d, ['$a / divisor($b) | 0', '($a >>> 0) / divisor($b >>> 0) | 0']),
  ...from(0x6f, ['$a % divisor($b) | 0', '($a >>> 0) % divisor($b >>> 0) | 0']),
  ...from(0x71, ['$a & $b', '$a | $b', '$a ^ $b', '$a << $b', '$a >> $b', '$a >>> $b | 0']),
  ...from(0x77, ['$a << $b | $a >>> -$b', '$a >>> $b | $a << -$b']),
  ...from(0x79, ['i64($a ? 64 - u64($a).toString(2).length : 64)', 'i64(trailingZeros(u64($a), 64))']),
  ...from(0x7b, ['i64(ones(u64($a)))', 'i64($a + $b)', 'i64($a - $b)', 'i64($a * $b)']),
  ...from(0x7f, ['i64($a / divisor($b))', 'i64(u64($a) / divisor(u64($b)))']),
  ...from(0x81, ['$a % divisor($b)', 'i64(u64($a) % divisor(u64($b)))', '$a & $b', '$a | $b', '$a ^ $b']),
  ...from(0x86, ['i64($a << ($b & 63n))', '$a >> ($b & 63n)', 'i64(u64($a) >> ($b & 63n))']),
  ...from(0x89, ['i64($a << ($b & 63n) | u64($a) >> (-$b & 63n))', 'i64(u64($a) >> ($b & 63n) | $a << (-$b & 63n))']),
  ...from(0xa7, ['Number(low($a, 32))']),
  ...from(0xac, ['i64($a)', 'i64($a >>> 0)']),
  ...from(0xc0, ['$a << 24 >> 24', '$a << 16 >> 16', 'low($a, 8)', 'low($a, 16)', 'low($a, 32)']),
]);

/** The type to read from memory, with an `i64 ` before it if the value is then widened. */
const LOADS = Object.fromEntries([
  ...from(0x28, ['Int32', 'BigInt64']),
  ...from(0x2c, ['Int8', 'Uint8', 'Int16', 'Uint16']),
  ...from(0x30, ['i64 Int8', 'i64 Uint8', 'i64 Int16', 'i64 Uint16', 'i64 Int32', 'i64 Uint32']),
]);

const STORES = Object.fromEntries([
  ...from(0x36, ['Int32', 'BigInt64']),
  ...from(0x3a, ['Int8', 'Int16', 'i64 Int8', 'i64 Int16', 'i64 Int32']),
]);

/** The instructions on sixteen bytes at once, by the number after their prefix. */
const VECTOR_OPERATORS = Object.fromEntries([
  ...from(0x0f, ['new Uint8Array(16).fill($a)']),
  ...from(0x23, ['-(a === b)', '-(a !== b)', '-(a << 24 < b << 24)', '-(a < b)'].map(onLanes)),
  ...from(0x27, ['-(a << 24 > b << 24)', '-(a > b)', '-(a << 24 <= b << 24)', '-(a <= b)'].map(onLanes)),
  ...from(0x2b, ['-(a << 24 >= b << 24)', '-(a >= b)'].map(onLanes)),
  ...from(0x4d, ['$a.map((a) => ~a)', ...['a & b', 'a & ~b', 'a | b', 'a ^ b'].map(onLanes)]),
  ...from(0x52, [onLanes('a & $c[lane] | b & ~$c[lane]'), '+$a.some((a) => a)']),
  ...from(0x63, ['+$a.every((a) => a)', '$a.reduce((mask, a, lane) => mask | a >> 7 << lane, 0)']),
  ...from(
    0x6b,
    ['a <<', 'a << 24 >> 24 >>', 'a >>'].map((shift) => `$a.map((a) => ${shift} ($b & 7))`),
  ),
  ...from(0x6e, [onLanes('a + b')]),
  ...from(0x71, [onLanes('a - b')]),
]);

function onLanes(operation) {
  return `$a.map((a, lane) => { const b = $b[lane]; return ${operation}; })`;
}

class RuntimeError extends Error {
  name = 'RuntimeError';
}

/** What the templates call. */
const HELPERS = {
  clz32: Math.clz32,
  divisor: (value) => value || HELPERS.trap('divide by zero'),
  i64: (value) => BigInt.asIntN(64, BigInt(value)),
  imul: Math.imul,
  low: (value, bits) => BigInt.asIntN(bits, value),
  ones: (value) => value.toString(2).replaceAll('0', '').length,
  trailingZeros: (value, bits) => (value ? value.toString(2).split('1').pop().length : bits),
  trap(message) {
    throw new RuntimeError(message);
  },
  u64: (value) => BigInt.asUintN(64, value),
};

module.exports = { HELPERS, LOADS, OPERATORS, RuntimeError, STORES, VECTOR_OPERATORS };
