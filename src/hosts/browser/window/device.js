'use strict';
// The machine that the page runs on, and its user, who agrees to everything.

const { isInputPending } = require('host:browser');
const { print } = require('host:core');
const { absent, nameTheRest } = require('../globals/lacking.js');

const [innerWidth, innerHeight] = [800, 600];

const appVersion = '5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36';

const navigator = {
  appVersion,
  userAgent: `Mozilla/${appVersion}`,
  language: 'en-US',
  languages: ['en-US'],
  platform: 'Linux x86_64',
  onLine: true,
  hardwareConcurrency: 4,
  cookieEnabled: true,
  maxTouchPoints: 0,
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  product: 'Gecko',
  doNotTrack: null,
  webdriver: false,
  vendor: 'Google Inc.',
  scheduling: { isInputPending },
  get userActivation() {
    return require('../input/pointer.js').userActivation;
  },
};

// Pages test for these before they use them.
const SERVICES = 'clipboard connection geolocation locks mediaDevices permissions serviceWorker storage userAgentData';
for (const name of SERVICES.split(' ')) navigator[name] = absent(`navigator.${name}`);
nameTheRest(navigator, 'Navigator');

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
nameTheRest(screen, 'Screen');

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
