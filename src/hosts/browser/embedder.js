'use strict';
// The browser's side of `host:embedder`. Each file is loaded only when a shared API asks for it.

const { hook } = require('host:browser');

module.exports = {
  compressionStreams: () => require('../web/globals/lacking.js'),
  deliveryFor: (_ends, deliver) => require('./ports/index.js').deliveryFor(deliver),
  fillIn: (data, form, submitter) => require('./dom/forms.js').fillIn(data, form, submitter),
  newBlobAddress: () => `blob:${globalThis.location.origin}/${require('./window/device.js').crypto.randomUUID()}`,
  watchLongTasks: (listener) => hook('longTask', listener),
};
