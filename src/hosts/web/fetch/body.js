'use strict';
// The body of a Request or a Response.

const text = require('host:text');
const { afterReading, afterStreaming } = require('../blob/read-time.js');
const { bytesOf, concatBytes, failedTo, failure, isBrowser } = require('../globals/platform.js');

/**
 * Hands over all the bytes, once they are there. A clone calls it again.
 * One that gets them bit by bit tells `progress` of each part as well.
 * @typedef {(done: (bytes: Uint8Array) => void, fail: (error: unknown) => void, progress?: (part: Uint8Array) => void) => void} Source
 */

/**
 * @typedef {object} Content
 * @property {Source} [source] none, if it was given as a stream
 * @property {Uint8Array} [bytes] if they were given, and not fetched
 * @property {any} [stream] `body`, once it has been asked for
 * @property {boolean} [used]
 * @property {boolean} [forked] it has a clone, which slows Node's reading
 */

/** @type {WeakMap<object, Content | null>} */
const contents = new WeakMap();

/** What Request and Response share. */
class Body {
  get body() {
    const content = contents.get(this);
    return content ? (content.stream ??= streamOf(content)) : null;
  }

  get bodyUsed() {
    return isUsed(contents.get(this));
  }

  arrayBuffer() {
    return read(this, 'arrayBuffer', (bytes) => bytes.slice().buffer);
  }

  bytes() {
    return read(this, 'bytes', (bytes) => bytes.slice());
  }

  blob() {
    const type = /** @type {any} */ (this).headers.get('content-type') ?? '';
    return read(this, 'blob', (bytes) => new (require('../blob/index.js').Blob)([bytes], { type }));
  }

  json() {
    return read(this, 'json', (bytes) => JSON.parse(text.decodeText(bytes)));
  }

  text() {
    return read(this, 'text', text.decodeText);
  }

  formData() {
    const type = /** @type {any} */ (this).headers.get('content-type') ?? '';
    return read(this, 'formData', (bytes) => require('./form-data.js').decodeForm(bytes, type));
  }
}

/**
 * Gives `owner` the body that a program passed, and sets the content type that goes with it.
 * @param {{ headers: any }} owner
 * @param {any} body
 */
function setBody(owner, body) {
  if (body == null) return;
  if (body.getReader) return void contents.set(owner, { stream: body });
  if (!isBrowser && body[Symbol.asyncIterator]) return setBody(owner, readableStreams().ReadableStream['from'](body));
  const [bytes, type] = extract(body);
  if (type && !owner.headers.has('content-type')) owner.headers.set('content-type', type);
  const parts = blobPartsIn(body);
  const source = (done) => {
    afterReading(2, function bodyRead() {
      afterStreaming(parts, () => done(bytes));
    });
  };
  contents.set(owner, { source, bytes });
}

/**
 * @param {object} owner
 * @param {Source} source
 */
function setSource(owner, source) {
  contents.set(owner, { source });
}

/**
 * Takes the bytes of a request in order to send them, which uses its body up.
 * @param {object} request
 */
function takeBytes(request) {
  const content = contents.get(request);
  if (content) content.used = true;
  return content?.bytes;
}

/**
 * @param {Body} from
 * @param {Body} to
 */
function cloneBody(from, to) {
  const content = contents.get(from);
  if (!content) return;
  const { name } = from.constructor;
  if (isUsed(content) || content.stream?.locked) {
    throw failure(TypeError, {
      node: name === 'Request' ? 'unusable' : `${name}.clone: Body has already been consumed.`,
      browser: `${failedTo(name, 'clone')} ${name} body is already used`,
    });
  }
  if (!content.source) {
    const [kept, stream] = content.stream.tee();
    content.stream = kept;
    return void contents.set(to, { stream });
  }
  content.forked = !isBrowser;
  contents.set(to, { ...content, stream: undefined });
}

/**
 * Moves a body, as `new Request(request)` does.
 * @param {Body} from
 * @param {Body} to
 */
function moveBody(from, to) {
  const content = contents.get(from);
  if (!content) return;
  if (isUsed(content)) {
    const node = 'Cannot construct a Request with a Request object that has already been used.';
    throw failure(TypeError, { node, browser: `${failedTo('Request')} ${node}` });
  }
  contents.set(to, { ...content });
  content.used = true;
}

const readableStreams = () => require('../streams/readable.js');

/** @param {Content | null | undefined} content */
function isUsed(content) {
  return Boolean(content?.used || (content?.stream && readableStreams().readSideOf(content.stream).isDisturbed));
}

/** @returns {Source} */
function sourceOf(stream) {
  return (done, fail) => {
    const [reader, parts] = [stream.getReader(), /** @type {Uint8Array[]} */ ([])];
    const readPart = () => reader.read().then(takePart, fail);
    function takePart({ value, done: isEnd }) {
      if (isEnd) return done(concatBytes(parts));
      parts.push(typeof value === 'string' ? text.encodeUtf8(value) : value);
      readPart();
    }
    readPart();
  };
}

/** @param {Content} content */
function streamOf(content) {
  let sent = 0;
  let isCancelled = false;
  const pull = (controller) => {
    if (content.used) return;
    content.used = true;
    const send = (part) => {
      sent += part.length;
      if (part.length > 0 && !isCancelled) controller.enqueue(new Uint8Array(part));
    };
    const finish = (bytes) => {
      send(bytes.subarray(sent));
      if (!isCancelled) controller.close();
    };
    content.source?.(finish, (error) => controller.error(error), send);
  };
  const cancel = () => void (isCancelled = content.used = true);
  return new (readableStreams().ReadableStream)({ type: 'bytes', pull, cancel });
}

function read(owner, method, convert) {
  return new Promise((resolve, reject) => {
    const content = contents.get(owner);
    if (!content) return resolve(convert(new Uint8Array()));
    if (isUsed(content) || content.stream?.locked) {
      throw failure(TypeError, {
        node: 'Body is unusable: Body has already been read',
        browser: `${failedTo(owner.constructor.name, method)} body stream ${isUsed(content) ? 'already read' : 'is locked'}`,
      });
    }
    content.used = true;
    const finish = (bytes) => {
      try {
        resolve(convert(bytes));
      } catch (error) {
        reject(error);
      }
    };
    const source = content.source ?? sourceOf(content.stream);
    source(content.forked ? (bytes) => afterReading(2, () => finish(bytes)) : finish, reject);
  });
}

/** @returns {[Uint8Array, string?]} */
function extract(body) {
  const bytes = bytesOf(body);
  if (bytes) return [bytes.slice()];
  switch (body[Symbol.toStringTag]) {
    case 'Blob':
    case 'File':
      return [require('../blob/index.js').bytesOfBlob(body), body.type];
    case 'FormData':
      return require('./form-data.js').encodeForm(body);
    case 'URLSearchParams':
      return [text.encodeUtf8(`${body}`), 'application/x-www-form-urlencoded;charset=UTF-8'];
  }
  return [text.encodeUtf8(`${body}`), 'text/plain;charset=UTF-8'];
}

function blobPartsIn(body) {
  const kind = body[Symbol.toStringTag];
  if (kind === 'FormData') return [...body.values()].reduce((parts, value) => parts + blobPartsIn(value), 0);
  return kind === 'Blob' || kind === 'File' ? require('../blob/index.js').partsOfBlob(body) : 0;
}

module.exports = { Body, cloneBody, moveBody, setBody, setSource, takeBytes };
