'use strict';
// Gives a module every public name that it has in real Node: constants with their values, and
// functions that name themselves when they are called.

const { runtime } = require('host:core');
const { lacking } = require('../../web/globals/platform.js');

/** @type {Record<string, string>} */
const SURVEY = require(`./survey/${runtime === 'node' ? 'node24' : runtime}.js`);

/** Other parts that we have, such as `http.globalAgent`, are objects with a state of their own. */
const NAMESPACES = ['constants', 'promises', 'types'];

const { parse } = JSON;
const done = new Set();

/**
 * Only the first time, so that a program can take a name away.
 * @template {object} T
 * @param {string} name
 * @param {T} members
 */
function complete(name, members) {
  if (SURVEY[name] && !done.has(name)) fill(members, name, parse(SURVEY[name]), name === 'constants');
  done.add(name);
  return members;
}

/**
 * @param {any} object
 * @param {string} path
 * @param {{ functions?: string, values?: object, parts?: object }} real
 * @param {boolean} isConstants
 */
function fill(object, path, { functions = '', values = {}, parts = {} }, isConstants) {
  if (!Object.isExtensible(object)) return;
  const absent = functions.split(' ').filter((name) => name && !(name in object));
  if (absent.length > 0) lacking(object, path, absent.join(' '));
  for (const name in values) if (!(name in object)) object[name] = values[name];
  for (const name in parts) {
    if (!(name in object)) object[name] = {};
    else if (!isConstants && !NAMESPACES.includes(name)) continue;
    // A getter would load a part of the library.
    const part = Object.getOwnPropertyDescriptor(object, name)?.value;
    fill(part, `${path}.${name}`, parts[name], isConstants || name === 'constants');
  }
}

module.exports = { complete };
