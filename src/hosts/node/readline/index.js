'use strict';
// `node:readline`, as it behaves when its output is not a terminal.

const { hide } = require('../../web/globals/platform.js');
const { AbortError, coded, isNode10 } = require('../errors/index.js');
const EventEmitter = require('../events/index.js');
const { Subscriptions, on } = require('../events/waiting.js');
const { nextTick } = require('../process/next-tick.js');
const { StringDecoder } = require('../string_decoder/index.js');

class Interface extends EventEmitter {
  terminal = false;
  line = '';
  #prompt;
  #decoder = new StringDecoder('utf8');
  #subscriptions = new Subscriptions();
  /** The text since the last line break. */
  #partial = '';
  #endedInReturn = false;
  /** @type {Function | undefined} takes the next line instead of the `line` listeners */
  #answer;
  #lines;

  /** Also `(input, output)`. */
  constructor(options, givenOutput) {
    super();
    const { input, output = givenOutput, prompt = '> ', signal } = options.input ? options : { input: options };
    this.input = input;
    this.output = output;
    this.#prompt = prompt;
    if (!isNode10) this.#subscriptions.add(input, 'error', (error) => this.emit('error', error));
    this.#subscriptions.add(input, 'data', (chunk) => this.#take(chunk));
    this.#subscriptions.add(input, 'end', () => this.#end());
    this.once('close', () => this.#subscriptions.clear());
    const closeInterface = () => this.close();
    if (signal?.aborted) nextTick(closeInterface);
    else if (signal) this.#subscriptions.add(signal, 'abort', closeInterface);
    input.resume();
  }

  getPrompt() {
    return this.#prompt;
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    this.#show(this.#prompt);
  }

  question(query, options, callback = options) {
    this.#checkOpen();
    if (options?.signal?.aborted) return;
    options?.signal?.addEventListener('abort', () => this.#withdraw(callback), { once: true });
    this.#answer ??= callback;
    this.#show(query);
  }

  write(chunk) {
    this.#checkOpen();
    this.resume();
    this.#take(chunk);
  }

  pause() {
    this.#checkOpen();
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  }

  resume() {
    this.#checkOpen();
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.asyncIterator]() {
    return (this.#lines ??= on(this, 'line', { close: ['close'] }, ([line]) => line));
  }

  #checkOpen() {
    if (this.closed && !isNode10) throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  #show(text) {
    if (this.paused) this.resume();
    this.output?.write(text);
  }

  #withdraw(callback) {
    if (this.#answer !== callback) return;
    this.#answer = undefined;
    this.output?.write('\r\n');
  }

  #take(chunk) {
    const text = this.#decoder.write(chunk);
    const pieces = (this.#endedInReturn ? text.replace(/^\n/, '') : text).split(/\r\n|[\n\r\u2028\u2029]/);
    this.#endedInReturn = text.endsWith('\r');
    pieces[0] = this.#partial + pieces[0];
    this.#partial = pieces.pop();
    for (const line of pieces) {
      const answer = this.#answer;
      this.#answer = undefined;
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  #end() {
    if (this.#partial) this.emit('line', this.#partial);
    this.close();
  }
}

function ask(readline, query, options) {
  return new Promise((resolve, reject) => {
    const signal = options?.signal;
    if (signal?.aborted) throw new AbortError(signal);
    signal?.addEventListener('abort', () => reject(new AbortError(signal)), { once: true });
    Interface.prototype.question.call(readline, query, options ?? {}, resolve);
  });
}

hide(Interface.prototype.question, Symbol.for('nodejs.util.promisify.custom'), function (query, options) {
  return ask(this, query, options);
});

class PromisesInterface extends Interface {
  question(query, options) {
    return ask(this, query, options);
  }
}

/** A function that writes the control sequence which `sequence` makes of its numbers. */
function control(sequence) {
  return (stream, ...args) => {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    return stream?.write(sequence(...args), callback) ?? true;
  };
}

const move = (by, back, forward) => (by ? `\x1b[${Math.abs(by)}${by < 0 ? back : forward}` : '');

const promises = {
  Interface: PromisesInterface,
  createInterface: (options, output) => new PromisesInterface(options, output),
};

module.exports = {
  Interface,
  clearLine: control((direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`),
  clearScreenDown: control(() => '\x1b[0J'),
  createInterface: (options, output) => new Interface(options, output),
  cursorTo: control((x, y) => (y === undefined ? `\x1b[${x + 1}G` : `\x1b[${y + 1};${x + 1}H`)),
  moveCursor: control((dx, dy) => move(dx, 'D', 'C') + move(dy, 'A', 'B')),
  promises,
};
