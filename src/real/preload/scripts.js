'use strict';
// Which files are the user's, and how a position in what V8 runs leads back to their text.

const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { isAbsolute, sep } = require('node:path');
const process = require('node:process');
const { fileURLToPath } = require('node:url');
const log = require('./log.js');
const settings = require('./settings.json');

/**
 * @typedef {object} Script
 * @property {number} id From 1 for the user's own; otherwise 0.
 * @property {string} owner The package that it belongs to, if any.
 * @property {boolean} keepsLines Its lines are those of the user's file.
 */

const LARGEST_SOURCE = 4 << 20;
const INSTALLED = /[\\/](?:node_modules|\.yarn)[\\/]/;
const PACKAGE = /.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;

/** @type {Map<string, Script>} */
const byName = new Map();
/** @type {Map<string, Script>} */
const byPath = new Map();
/** @type {Map<string, { scriptId: string, map?: string }>} The user's scripts, by their hashes. */
const parsed = new Map();
/** @type {import('node:inspector').Session | undefined} */
let session;
let count = 0;

/** @param {string} name A path or a URL, as V8 names a script. */
function pathOf(name) {
  if (!name.startsWith('file:')) return name;
  try {
    return fileURLToPath(name);
  } catch {
    return name;
  }
}

/** @param {string} path */
function isInProject(path) {
  const inside = (/** @type {string} */ root) => path.startsWith(root.endsWith(sep) ? root : root + sep);
  return settings.roots.some((root) => inside(root) && !INSTALLED.test(path.slice(root.length - 1)));
}

/** A program of the user's may reach out of its folder. npm, wherever it is installed, is not one. */
const startsInProject = isInProject(process.argv[1] ?? '');

/** @param {string} path */
function isOwn(path) {
  if (path.startsWith(settings.preload)) return false;
  return isInProject(path) || (startsInProject && isAbsolute(path) && !INSTALLED.test(path));
}

/** @param {string} path */
function read(path) {
  try {
    const text = readFileSync(path, 'utf8');
    return text.length > LARGEST_SOURCE ? undefined : text;
  } catch {
    return undefined;
  }
}

/**
 * V8 first reports every script that there is, which takes a while. So that no later stall comes
 * between two of the program's timers, the session then stays open.
 */
function openSession() {
  const opened = new (require('node:inspector').Session)();
  opened.on('Debugger.scriptParsed', ({ params: { url, hash, scriptId, sourceMapURL } }) => {
    if (isOwn(pathOf(url))) parsed.set(hash, { scriptId, map: sourceMapURL || undefined });
  });
  // Within one thread, each answer comes before `post` returns.
  opened.connect();
  opened.post('Debugger.enable', { maxScriptsCacheSize: 0 });
  opened.post('Debugger.setSkipAllPauses', { skip: true });
  return opened;
}

/**
 * Asks V8 about a script that is not the text on disk: tsx, jest or vitest has compiled it.
 * @param {string} hash
 * @param {string} text
 * @returns {{ map?: string, keepsLines: boolean }}
 */
function inspect(hash, text) {
  session ??= openSession();
  const { scriptId = '', map } = parsed.get(hash) ?? {};
  let ran = '';
  session.post('Debugger.getScriptSource', { scriptId }, (_error, answer) => (ran = answer?.scriptSource ?? ''));
  return isOnlyBlanked(text, ran) ? { keepsLines: true } : { map, keepsLines: false };
}

/**
 * Whether each character that ran stands where it does in the file, as after Node's type stripping.
 * @param {string} text
 * @param {string} ran
 */
function isOnlyBlanked(text, ran) {
  const start = text.startsWith('\ufeff') && !ran.startsWith('\ufeff') ? 1 : 0;
  for (let at = start; at < text.length; at++) {
    const other = ran[at - start];
    if (other !== text[at] && !/^[\s;()]$/.test(other ?? '')) return false;
  }
  return true;
}

/**
 * @param {string} path
 * @param {string} hash
 * @returns {Script | undefined}
 */
function defineOwn(path, hash) {
  const text = read(path);
  if (text === undefined) return undefined;
  const isAsOnDisk = createHash('sha256').update(text).digest('hex') === hash;
  const { map, keepsLines } = isAsOnDisk ? { map: undefined, keepsLines: true } : inspect(hash, text);
  if (!map && !keepsLines) {
    log.define({ unmapped: path });
    return undefined;
  }
  log.define({ script: { path, text, map } });
  return { id: ++count, owner: '', keepsLines };
}

/**
 * The script in which a frame stands.
 * @param {string} name
 * @param {NodeJS.CallSite} frame
 */
function scriptOf(name, frame) {
  let script = byName.get(name);
  if (script) return script;
  const path = pathOf(name);
  script = byPath.get(path);
  try {
    if (!script && isOwn(path)) script = log.ownWork(() => defineOwn(path, frame.getScriptHash()));
  } catch {
    // This Node was built without an inspector.
    log.define({ unmapped: path });
  }
  const owner = PACKAGE.exec(path)?.[1] ?? '';
  script ??= { id: 0, owner, keepsLines: false };
  byName.set(name, script);
  byPath.set(path, script);
  return script;
}

/**
 * Defines a file that is about to run with probes, numbered from `firstProbe`.
 * @param {string} path
 * @param {string} text
 * @param {number} firstProbe
 * @param {string} [stripped] The text without its types, if it has any.
 */
function defineProbed(path, text, firstProbe, stripped) {
  log.define({ script: { path, text, firstProbe, stripped } });
  byPath.set(path, { id: ++count, owner: '', keepsLines: true });
}

/** @param {string} name */
function knownScript(name) {
  return byPath.get(pathOf(name));
}

module.exports = { defineProbed, isOwn, knownScript, pathOf, read, scriptOf, startsInProject };
