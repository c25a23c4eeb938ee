'use strict';

const { AsyncResource } = require('../async_hooks/context.js');
const EventEmitter = require('./index.js');

/** An emitter whose listeners run in the async context in which it was made. */
module.exports = class EventEmitterAsyncResource extends EventEmitter {
  asyncResource = new AsyncResource('EventEmitterAsyncResource');

  emit(type, ...args) {
    return this.asyncResource.runInAsyncScope(super.emit, this, type, ...args);
  }

  emitDestroy() {
    this.asyncResource.emitDestroy();
  }
};
