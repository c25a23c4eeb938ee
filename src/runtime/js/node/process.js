'use strict';
// The parts of `process` besides `nextTick`, added when the program first asks for one of them.

const { process, exit } = require('host:process');
const EventEmitter = require('./events.js');

Object.setPrototypeOf(process, EventEmitter.prototype);
Reflect.apply(EventEmitter, process, []);
Object.assign(process, { exitCode: undefined, exit });

module.exports = process;
