'use strict';
// Elements that load something, and so hold up the window's `load`.

const { cancel, hook, post } = require('host:browser');
const { reach } = require('host:loading');
const { unsupported } = require('host:core');
const { fire } = require('../../web/events/index.js');
require('./index.js');
const { defineElement } = require('./reflection.js');
const { HTMLElement } = require('./html-element.js');
const { extrasOf } = require('./node.js');
const { reactions } = require('./wrappers.js');

let pending = 0;
/** The page is ready for `load` but for what is on its way. */
let isHeldUp = false;

/**
 * Runs `steps` in the task in which a resource arrives.
 * @param {string} api
 * @param {string} address
 * @param {() => void} steps
 * @returns {() => void} a function that gives up on it
 */
function load(api, address, steps, delay = require('../network/server.js').RESOURCE_MS) {
  const { label } = require('../network/server.js');
  pending++;
  const task = post({ kind: 'Network', api: label(api, address), delay }, () => {
    pending--;
    steps();
    checkLoaded();
  });
  return () => {
    cancel(task);
    pending--;
    checkLoaded();
  };
}

function checkLoaded() {
  if (!isHeldUp || pending > 0) return;
  isHeldUp = false;
  post({}, completeWhenLoaded);
}

/** @returns {true} */
function completeWhenLoaded() {
  isHeldUp = pending > 0;
  if (!isHeldUp) reach('complete');
  return true;
}

hook('completeWhenLoaded', completeWhenLoaded);

/** @type {any} */
const Base = HTMLElement;

class HTMLImageElement extends Base {
  get complete() {
    return !extrasOf(this).abandon;
  }

  [reactions.arrived]() {
    if (!extrasOf(this).hasStarted) loadImage(this);
  }

  [reactions.attributeChanged](name, value, oldValue) {
    super[reactions.attributeChanged](name, value, oldValue);
    if (name === 'src') loadImage(this);
  }
}

class HTMLLinkElement extends Base {
  [reactions.arrived]() {
    if (this.rel !== 'stylesheet' || extrasOf(this).hasStarted) return;
    extrasOf(this).hasStarted = true;
    load('<link>', this.href, () => void fire(this, 'load'));
  }
}

class HTMLIFrameElement extends Base {
  [reactions.arrived]() {
    unsupported('<iframe>');
  }
}

/** An image that is neither in the snippet's folder nor in its own address fails to load. */
function loadImage(image) {
  const extras = extrasOf(image);
  extras.abandon?.();
  extras.abandon = undefined;
  if (!image.hasAttribute('src')) return;
  const { src } = image;
  extras.hasStarted = true;
  extras.abandon = load('<img>', src, () => {
    extras.abandon = undefined;
    const isImage =
      src.startsWith('data:image/') ||
      (/\.(png|jpe?g|gif|svg|webp|avif)(\?|$)/i.test(src) && require('host:network').read(src));
    fire(image, isImage ? 'load' : 'error');
  });
}

defineElement(HTMLImageElement);
defineElement(HTMLLinkElement);
defineElement(HTMLIFrameElement);

module.exports = { HTMLIFrameElement, HTMLImageElement, HTMLLinkElement, completeWhenLoaded, load };
