'use strict';
// The errors of streams.

const { coded, invalidArgType, isNode10 } = require('../errors/index.js');

const error = (code, message) => coded(Error, code, message);

module.exports = {
  alreadyFinished: () => error('ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'),
  badChunk: (chunk) => {
    const expected = isNode10
      ? 'one of type string or Buffer'
      : 'of type string or an instance of Buffer, TypedArray, or DataView';
    return invalidArgType('chunk', expected, chunk);
  },
  cannotPipe: () => error('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  destroyed: (method) => error('ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  multipleCallback: () => error('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  notImplemented: (method) => error('ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`),
  nullValue: () => coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  prematureClose: () => error('ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: () => error('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unableToPipe: () => error('ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  unshiftAfterEnd: () => error('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: () => error('ERR_STREAM_WRITE_AFTER_END', 'write after end'),

  /** One error for two, the second of which came while the first was being handled. */
  both(first, second) {
    if (!first || !second || first === second) return first || second;
    return Object.assign(new AggregateError([second, first], second.message), { code: second.code });
  },
};
