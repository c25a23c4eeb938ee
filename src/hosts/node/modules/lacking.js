'use strict';
// The modules and globals of Node that are not modelled. Each can be loaded and passed around, and
// ends the run, by name, when it is called.

const { unsupported } = require('host:core');
const { version } = require('host:process');
const { lacking } = require('../../web/globals/platform.js');

const TLSSocket = refusing('tls.TLSSocket');

// nock and msw patch this to get under every socket. Without it they would let requests through.
Object.defineProperty(TLSSocket.prototype, '_wrapHandle', {
  get: refusing("the internals of Node's sockets"),
  configurable: true,
});

/** What a program may ask in order to find out that it has no use for the rest. */
const ANSWERS = {
  cluster: lacking({}, 'cluster', 'on once'),
  diagnostics_channel: { channel: quietChannel, hasSubscribers: () => false, tracingChannel: quietTracing },
  tls: { TLSSocket },
  tty: { isatty: () => false },
};

/** Nobody can subscribe, so there is nobody to publish to. */
function quietChannel(name) {
  const runStores = (_context, work, self, ...args) => Reflect.apply(work, self, args);
  const channel = { name, hasSubscribers: false, publish() {}, runStores };
  return lacking(channel, 'diagnostics_channel', 'bindStore subscribe unsubscribe');
}

function quietTracing(name) {
  const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'].map((stage) => [
    stage,
    quietChannel(`tracing:${name}:${stage}`),
  ]);
  const traceSync = (work, _context, self, ...args) => Reflect.apply(work, self, args);
  const traceCallback = (work, _position, ...rest) => traceSync(work, ...rest);
  return { ...quietChannel(name), ...Object.fromEntries(stages), traceCallback, tracePromise: traceSync, traceSync };
}

/** @param {string} name */
function lackingModule(name) {
  return (ANSWERS[name] ??= {});
}

/** @param {string} name */
function refusing(name) {
  return function () {
    unsupported(name);
  };
}

module.exports = {
  WebSocket: refusing('WebSocket'),
  lackingModule,
  sessionStorage: lacking({}, 'sessionStorage', 'clear getItem key removeItem setItem'),
  navigator: {
    hardwareConcurrency: 4,
    language: 'en-US',
    platform: 'linux',
    userAgent: `Node.js/${parseInt(version)}`,
  },
};
