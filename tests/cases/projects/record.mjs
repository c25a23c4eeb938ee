// Writes expected.json from the real tools. Run `npm install` here first, then:
//   NODE24_BIN=<node 24> NODE_PATH=<folder with puppeteer-core> node record.mjs [path prefix ...]
// Chromium is the `chromium` on PATH. Files under a lib/ folder are helpers, not entries.
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { buildSync } from 'esbuild';

process.chdir(import.meta.dirname);
const node = process.env.NODE24_BIN;
if (!node) throw new Error('set NODE24_BIN to a Node 24 executable');
const pinned = JSON.parse(fs.readFileSync('package.json')).devDependencies;
const nodeName = `Node ${spawnSync(node, ['-p', 'process.versions.node']).stdout}`.trim();
const logLines = (lines) => lines.map((line) => line.trimStart()).filter((line) => line.startsWith('LOG '));
const tool = (file) => path.resolve('node_modules', file);

function inNode(truth, args, cwd) {
  const { stdout, status } = spawnSync(node, args, { cwd, encoding: 'utf8', timeout: 60_000, env: { NO_COLOR: '1' } });
  return { runtime: 'node', log: logLines(stdout.split('\n')), exit: status, truth };
}

let browser;
async function inChromium(entry) {
  browser ??= await createRequire(import.meta.url)('puppeteer-core').launch({
    executablePath: execSync('command -v chromium', { encoding: 'utf8' }).trim(),
    args: ['--no-sandbox', '--host-resolver-rules=MAP * ~NOTFOUND'],
  });
  const define = { 'process.env.NODE_ENV': '"development"' };
  const [bundle] = buildSync({ entryPoints: [entry], bundle: true, jsx: 'automatic', define, write: false }).outputFiles;
  const page = await browser.newPage();
  const lines = [];
  let exit = 0;
  page.on('console', (message) => lines.push(message.text())).on('pageerror', () => (exit = 1));
  await page.addScriptTag({ content: bundle.text });
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 800)));
  await page.close();
  const truth = `esbuild ${pinned.esbuild} and Chromium ${(await browser.version()).match(/\d+/)}`;
  return { runtime: 'browser', log: logLines(lines), exit, truth };
}

// Each folder, how many runs must agree, and its tool. tsx takes tsconfig.json from the working folder.
const folders = [
  ['typescript', 3, (entry) => inNode(`tsx ${pinned.tsx} on ${nodeName}`, [tool('tsx/dist/cli.mjs'), path.basename(entry)], path.dirname(entry))],
  ['tests/node-test', 3, (entry) => inNode(`node:test on ${nodeName}`, [entry])],
  ['tests/jest', 3, (entry) => inNode(`jest ${pinned.jest} on ${nodeName}`, [tool('jest/bin/jest.js'), '--runTestsByPath', entry])],
  ['tests/vitest', 3, (entry) => inNode(`vitest ${pinned.vitest} on ${nodeName}`, [tool('vitest/vitest.mjs'), 'run', entry, '--no-cache', '--disable-console-intercept'])],
  ['components', 5, inChromium],
  ['packages', 3, (entry) => inNode(nodeName, [entry])],
];

const prefixes = process.argv.slice(2);
const expected = prefixes.length ? JSON.parse(fs.readFileSync('expected.json')) : {};
try {
  for (const [folder, runs, run] of folders) {
    for (const entry of fs.globSync(`${folder}/**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}`).sort()) {
      if (entry.includes('/lib/') || (prefixes.length && !prefixes.some((prefix) => entry.startsWith(prefix)))) continue;
      const results = new Set();
      for (let i = 0; i < runs; i++) results.add(JSON.stringify((expected[entry] = await run(entry))));
      if (results.size > 1 || expected[entry].log.length === 0) {
        console.error(`${entry} is unsteady or silent:\n${[...results].join('\n')}`);
        process.exitCode = 1;
      }
    }
  }
} finally {
  await browser?.close();
}
fs.writeFileSync('expected.json', `${JSON.stringify(expected, null, 2)}\n`);
