'use strict';
// `readUInt16LE`, `writeDoubleBE` and the rest of that family.

const { checkType, coded, isNode10, outOfRange } = require('../errors/index.js');

const ORDERS = { LE: true, BE: false };

/** @param {Record<string, Function>} prototype */
function addNumberMethods(prototype) {
  const define = (name, read, write) => {
    for (const alias of [name, name.replace('UInt', 'Uint')]) {
      prototype[`read${alias}`] = read;
      prototype[`write${alias}`] = write;
    }
  };
  for (const [sign, isSigned] of Object.entries({ Int: true, UInt: false })) {
    define(`${sign}8`, ...integer(isSigned, true, 1));
    for (const [order, isLittle] of Object.entries(ORDERS)) {
      define(`${sign}${order}`, ...integer(isSigned, isLittle));
      define(`${sign}16${order}`, ...integer(isSigned, isLittle, 2));
      define(`${sign}32${order}`, ...integer(isSigned, isLittle, 4));
      define(`Big${sign}64${order}`, ...viewed(isSigned ? 'BigInt64' : 'BigUint64', isLittle, 8));
    }
  }
  for (const [order, isLittle] of Object.entries(ORDERS)) {
    define(`Float${order}`, ...viewed('Float32', isLittle, 4));
    define(`Double${order}`, ...viewed('Float64', isLittle, 8));
  }
}

/**
 * Without a `fixedSize`, the size is the methods' last argument.
 * @param {number} [fixedSize]
 * @returns {[Function, Function]}
 */
function integer(isSigned, isLittle, fixedSize) {
  function read(offset = 0, givenSize) {
    const size = fixedSize ?? givenSize;
    checkRoom(this, offset, size);
    let value = 0;
    for (let i = 0; i < size; i++) value = value * 256 + this[offset + (isLittle ? size - 1 - i : i)];
    return isSigned && value >= 256 ** size / 2 ? value - 256 ** size : value;
  }
  function write(value, offset = 0, givenSize) {
    const size = fixedSize ?? givenSize;
    const min = isSigned ? -(256 ** size) / 2 : 0;
    const max = min + 256 ** size - 1;
    if (value < min || value > max) throw outOfRange('value', `>= ${min} and <= ${max}`, value);
    checkRoom(this, offset, size);
    for (let i = 0, rest = Math.trunc(value); i < size; i++, rest = Math.floor(rest / 256)) {
      this[offset + (isLittle ? i : size - 1 - i)] = rest;
    }
    return offset + size;
  }
  return [read, write];
}

/** @returns {[Function, Function]} */
function viewed(type, isLittle, size) {
  function viewAt(buffer, offset) {
    checkRoom(buffer, offset, size);
    return new DataView(buffer.buffer, buffer.byteOffset + offset);
  }
  function read(offset = 0) {
    return viewAt(this, offset)[`get${type}`](0, isLittle);
  }
  function write(value, offset = 0) {
    viewAt(this, offset)[`set${type}`](0, value, isLittle);
    return offset + size;
  }
  return [read, write];
}

function checkRoom(buffer, offset, size) {
  checkType(offset, 'offset', 'number');
  checkType(size, 'byteLength', 'number');
  const last = buffer.length - size;
  if (!Number.isInteger(offset)) throw outOfRange('offset', 'an integer', offset);
  if (last < 0)
    throw coded(
      RangeError,
      'ERR_BUFFER_OUT_OF_BOUNDS',
      `Attempt to ${isNode10 ? 'write' : 'access memory'} outside buffer bounds`,
    );
  if (offset < 0 || offset > last) throw outOfRange('offset', `>= 0 and <= ${last}`, offset);
}

module.exports = { addNumberMethods };
