'use strict';
// `node:console`: the global console, and the class of consoles that write elsewhere.

const { setUp } = require('host:console');
const { callable } = require('../util/callable.js');
const { coded } = require('../errors/index.js');

const Console = callable(class Console {}, (console, options, secondStream) => {
  const { stdout, stderr = secondStream ?? stdout } = options?.write ? { stdout: options } : Object(options);
  if (typeof stdout?.write !== 'function') {
    throw coded(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', 'Console expects a writable stream instance for stdout');
  }
  setUp(console, stdout, stderr, options.groupIndentation ?? 2);
});

module.exports = { Console, console: globalThis.console };
