'use strict';
// The web's streams, as globals and as `node:stream/web`.

const { defineInterface } = require('../globals/platform.js');
const { ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader } = require('./readable.js');
const { TransformStream, TransformStreamDefaultController } = require('./transform.js');
const { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter } = require('./writable.js');

const { CompressionStream, DecompressionStream } = require('host:embedder').compressionStreams();

class CountQueuingStrategy {
  constructor({ highWaterMark }) {
    this.highWaterMark = highWaterMark;
  }

  size() {
    return 1;
  }
}

class ByteLengthQueuingStrategy {
  constructor({ highWaterMark }) {
    this.highWaterMark = highWaterMark;
  }

  size(chunk) {
    return chunk.byteLength;
  }
}

/** A transformer that passes on what `convert` makes of each chunk, and of the end, unless that is empty. */
function converting(convert) {
  const pass = (controller, output) => void (output.length > 0 && controller.enqueue(output));
  return {
    transform: (chunk, controller) => pass(controller, convert(chunk, false)),
    flush: (controller) => pass(controller, convert(undefined, true)),
  };
}

class TextDecoderStream extends TransformStream {
  constructor(label = undefined, options = undefined) {
    const decoder = new (require('../encoding/index.js').TextDecoder)(label, options);
    super(converting((chunk, isEnd) => decoder.decode(chunk, { stream: !isEnd })));
    this.encoding = decoder.encoding;
  }
}

class TextEncoderStream extends TransformStream {
  encoding = 'utf-8';

  constructor() {
    let half = '';
    const encode = (chunk, isEnd) => {
      const text = isEnd ? half : half + chunk;
      half = !isEnd && /[\ud800-\udbff]$/.test(text) ? text.slice(-1) : '';
      return require('host:text').encodeUtf8(text.slice(0, text.length - half.length));
    };
    super(converting(encode));
  }
}

for (const Class of [ByteLengthQueuingStrategy, CountQueuingStrategy, TextDecoderStream, TextEncoderStream])
  defineInterface(Class);

module.exports = {
  ByteLengthQueuingStrategy,
  CompressionStream,
  CountQueuingStrategy,
  DecompressionStream,
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  TextDecoderStream,
  TextEncoderStream,
  TransformStream,
  TransformStreamDefaultController,
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
};
