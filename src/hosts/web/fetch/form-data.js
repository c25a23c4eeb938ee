'use strict';
// FormData, and how it travels as a body.

const { decodeLatin1, decodeUtf8, encodeUtf8 } = require('host:text');
const { Blob, File, bytesOfBlob } = require('../blob/index.js');
const { encodeLatin1 } = require('../encoding/index.js');
const { concatBytes, defineInterface, isBrowser, showAs } = require('../globals/platform.js');

const BOUNDARY = '----formdata-loopscope-000000000000';

class FormData {
  /** @type {[string, any][]} */
  #entries = [];

  /** @param {any} [form] an element of the page */
  constructor(form = undefined, submitter = undefined) {
    if (form !== undefined && isBrowser) require('host:embedder').fillIn(this, form, submitter);
  }

  append(name, value, filename = undefined) {
    this.#entries.push(entryOf(name, value, filename));
  }

  set(name, value, filename = undefined) {
    const first = this.#entries.findIndex(([key]) => key === `${name}`);
    this.delete(name);
    this.#entries.splice(first < 0 ? Infinity : first, 0, entryOf(name, value, filename));
  }

  delete(name) {
    this.#entries = this.#entries.filter(([key]) => key !== `${name}`);
  }

  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  getAll(name) {
    return this.#entries.filter(([key]) => key === `${name}`).map(([, value]) => value);
  }

  has(name) {
    return this.getAll(name).length > 0;
  }

  entries() {
    return this.#entries.map((entry) => [...entry]).values();
  }

  keys() {
    return this.#entries.map(([name]) => name).values();
  }

  values() {
    return this.#entries.map(([, value]) => value).values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  forEach(callback, thisArg = undefined) {
    for (const [name, value] of this.entries()) callback.call(thisArg, value, name, this);
  }
}

defineInterface(FormData);
showAs(FormData, (form) => {
  const shown = (values) => (values.length === 1 ? values[0] : values);
  return Object.fromEntries([...form.keys()].map((name) => [name, shown(form.getAll(name))]));
});

/** @returns {[string, any]} */
function entryOf(name, value, filename) {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`];
  const isReady = value instanceof File && filename === undefined;
  return [`${name}`, isReady ? value : new File([value], filename ?? 'blob', { type: value.type })];
}

/** @returns {[Uint8Array, string]} the bytes, and their content type */
function encodeForm(form) {
  const quoted = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = [...form].flatMap(([name, value]) => {
    const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
    if (typeof value === 'string') return [encodeUtf8(`${head}\r\n\r\n${value}\r\n`)];
    const details = `; filename=${quoted(value.name)}\r\nContent-Type: ${value.type || 'application/octet-stream'}`;
    return [encodeUtf8(`${head}${details}\r\n\r\n`), bytesOfBlob(value), encodeUtf8('\r\n')];
  });
  return [concatBytes([...parts, encodeUtf8(`--${BOUNDARY}--\r\n`)]), `multipart/form-data; boundary=${BOUNDARY}`];
}

/**
 * @param {Uint8Array} bytes
 * @param {string} type
 */
function decodeForm(bytes, type) {
  const form = new FormData();
  if (type.startsWith('application/x-www-form-urlencoded')) {
    for (const [name, value] of require('host:url').parseQuery(decodeUtf8(bytes))) form.append(name, value);
    return form;
  }
  const boundary = /^multipart\/form-data;.*boundary="?([^";]+)/i.exec(type)?.[1];
  if (!boundary)
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  for (const part of `\r\n${decodeLatin1(bytes)}`.split(`\r\n--${boundary}`).slice(1, -1)) {
    const [, rawHead = '', rawBody = ''] = /^(.*?)\r\n\r\n(.*)$/s.exec(part) ?? [];
    const [head, body] = [decodeUtf8(encodeLatin1(rawHead)), encodeLatin1(rawBody)];
    const [name, filename, kind] = [/\bname="(.*?)"/, /filename="(.*?)"/, /content-type: *(.*)/i].map(
      (field) => field.exec(head)?.[1],
    );
    form.append(name, filename === undefined ? decodeUtf8(body) : new File([body], filename, { type: kind }));
  }
  return form;
}

module.exports = { FormData, decodeForm, encodeForm };
