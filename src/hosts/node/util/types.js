'use strict';
// `node:util/types`: what kind of object the engine says that a value is.

const { className } = require('host:inspect');

const kindOf = (value) => (Object(value) === value ? className(value) : '');

const is =
  (...kinds) =>
  (value) =>
    kinds.includes(kindOf(value));

const isTagged = (tag) => (value) => value?.[Symbol.toStringTag] === tag;

const BOXES = ['BigInt', 'Boolean', 'Number', 'String', 'Symbol'];
const NAMED_AFTER_THEIR_KIND = `ArrayBuffer DataView Date Map Promise Proxy RegExp Set SharedArrayBuffer WeakMap WeakSet
  Int8Array Int16Array Int32Array Uint8Array Uint8ClampedArray Uint16Array Uint32Array
  Float16Array Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/);

module.exports = {
  ...Object.fromEntries(NAMED_AFTER_THEIR_KIND.map((kind) => [`is${kind}`, is(kind)])),
  ...Object.fromEntries(BOXES.map((kind) => [`is${kind}Object`, is(kind)])),
  isAnyArrayBuffer: is('ArrayBuffer', 'SharedArrayBuffer'),
  isArgumentsObject: is('Arguments'),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: is('AsyncFunction', 'AsyncGeneratorFunction'),
  isBoxedPrimitive: is(...BOXES),
  isCryptoKey: isTagged('CryptoKey'),
  isExternal: is(),
  isGeneratorFunction: is('GeneratorFunction', 'AsyncGeneratorFunction'),
  isGeneratorObject: is('Generator', 'AsyncGenerator'),
  isKeyObject: isTagged('KeyObject'),
  isMapIterator: is('Map Iterator'),
  isModuleNamespaceObject: (value) => isTagged('Module')(value) && Object.getPrototypeOf(value) === null,
  isNativeError: is('Error'),
  isSetIterator: is('Set Iterator'),
  isTypedArray: (value) => ArrayBuffer.isView(value) && kindOf(value) !== 'DataView',
};
