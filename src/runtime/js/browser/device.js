'use strict';
// The machine that the page runs on, and its user, who agrees to everything.

const { isInputPending } = require('host:browser');
const { print } = require('host:core');
const { lacking } = require('../web/platform.js');
const { absent } = require('./lacking.js');

const [innerWidth, innerHeight] = [800, 600];

const navigator = {
  userAgent: 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36',
  language: 'en-US',
  languages: ['en-US'],
  platform: 'Linux x86_64',
  onLine: true,
  hardwareConcurrency: 4,
  cookieEnabled: true,
  maxTouchPoints: 0,
  appName: 'Netscape',
  vendor: 'Google Inc.',
  scheduling: { isInputPending },
  get userActivation() {
    return require('./mouse.js').userActivation;
  },
};

for (const name of ['clipboard', 'geolocation', 'locks', 'mediaDevices', 'permissions', 'serviceWorker', 'storage'])
  navigator[name] = absent(`navigator.${name}`);
lacking(navigator, 'navigator', 'getBattery sendBeacon share vibrate');

const randomByte = () => Math.floor(Math.random() * 256);

const crypto = {
  subtle: absent('crypto.subtle'),
  getRandomValues(array) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(randomByte));
    return array;
  },
  randomUUID() {
    const digit = (kind) => (kind === 'x' ? randomByte() % 16 : 8 + (randomByte() % 4)).toString(16);
    return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
  },
};

function confirm(question = '') {
  print('stdout', `confirm: ${question}\n`);
  return true;
}

function prompt(question = '', suggestion = '') {
  print('stdout', `prompt: ${question}\n`);
  return `${suggestion}`;
}

const screen = { width: innerWidth, height: innerHeight, availWidth: innerWidth, availHeight: innerHeight };
const zeros = 'pageXOffset pageYOffset screenLeft screenTop screenX screenY scrollX scrollY'.split(' ');

module.exports = {
  ...Object.fromEntries(zeros.map((name) => [name, 0])),
  blur() {},
  closed: false,
  confirm,
  crossOriginIsolated: false,
  crypto,
  devicePixelRatio: 1,
  focus() {},
  frameElement: null,
  innerHeight,
  innerWidth,
  isSecureContext: true,
  navigator,
  opener: null,
  outerHeight: innerHeight,
  outerWidth: innerWidth,
  prompt,
  screen,
};
