#!/usr/bin/env node
// Asks each Node what its modules export, and writes the tables in src/hosts/node/modules/survey.
//
//   NODE24_BIN=... NODE26_BIN=... NODE10_BIN=... node survey-node.mjs
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

/** Runs in the Node that is asked, so it keeps to the syntax of Node 10. */
function surveyModules(require) {
  const isConstant = (name) => /^[A-Z][A-Z\d_]+$/.test(name) || name === 'constants';
  // The rest of a module's state, and most of that of `process`, belongs to one machine or one run.
  const isLocal = (path) =>
    /^(module\.globalPaths|process\.(env|argv|execArgv|moduleLoadList|p?pid|std\w+|config\.\w+\..*))$/.test(path);

  function describe(object, path, isFixed, around) {
    const [functions, values, parts] = [[], {}, {}];
    for (const name of Object.keys(object).filter((key) => !key.startsWith('_') && !isLocal(`${path}.${key}`))) {
      const [value, isKept] = [object[name], isFixed || isConstant(name)];
      if (typeof value === 'function') functions.push(name);
      else if (Array.isArray(value)) values[name] = isKept ? value : [];
      else if (Object(value) !== value) {
        if (isKept || typeof value === 'boolean' || Number.isFinite(value)) values[name] = value;
      } else if (around.length < 2 && ![object, ...around].includes(value)) {
        parts[name] = describe(value, `${path}.${name}`, isKept, [...around, object]);
      }
    }
    const found = { functions: functions.join(' '), values, parts };
    return Object.keys(found).reduce(
      (all, key) => (Object.keys(found[key]).length ? { ...all, [key]: found[key] } : all),
      {},
    );
  }

  const modules = {};
  for (const id of require('module').builtinModules.filter((it) => !/^(_|internal|v8\/|node-inspect|sys$)/.test(it))) {
    const name = id.replace('node:', '');
    try {
      modules[name] = describe(require(id), name, name === 'constants', []);
    } catch {
      // It needs a flag, so a program does not have it either.
    }
  }
  return JSON.stringify(modules);
}

/** As text, a module's table costs nothing until that module is loaded. */
const quoted = (found) => `'${JSON.stringify(found).replace(/['\\]/g, '\\$&')}'`;

for (const version of [10, 24, 26]) {
  const node = process.env[`NODE${version}_BIN`];
  if (!node) throw new Error(`set NODE${version}_BIN`);
  const script = `process.stdout.write((${surveyModules})(require))`;
  const modules = JSON.parse(execFileSync(node, ['-e', script], { encoding: 'utf8', env: {}, stdio: 'pipe' }));
  const rows = Object.entries(modules).map(([name, found]) => `  '${name}': ${quoted(found)},\n`);
  const heading = `// What the modules of Node ${version} export, as JSON. Written by tests/recorder/survey-node.mjs.`;
  const file = new URL(`../../src/hosts/node/modules/survey/node${version}.js`, import.meta.url);
  fs.writeFileSync(file, `'use strict';\n${heading}\n\nmodule.exports = {\n${rows.join('')}};\n`);
}
