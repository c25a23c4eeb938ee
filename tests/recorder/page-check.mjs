// Drives a recorded web page in a real browser: node page-check.mjs PATH_TO_LOOPSCOPE
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from './launch.mjs';

const SNIPPET = `// </script><img src=x onerror="window.hacked=1">
setTimeout(() => console.log('<b>timer</b>'));
Promise.resolve().then(() => console.log('promise'));
`;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'loopscope-page-'));
fs.writeFileSync(path.join(folder, 'quiz.js'), SNIPPET);

/** Records the snippet, and gives the page's address. @param {string} name @param {string[]} flags */
function record(name, ...flags) {
  execFileSync(path.resolve(process.argv[2]), ['record', 'quiz.js', '-o', name, '--lang', 'en', ...flags], {
    cwd: folder,
  });
  return pathToFileURL(path.join(folder, name)).href;
}

const browser = await launch();
try {
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error));
  page.on('request', (request) => request.url().startsWith('file:') || faults.push(request.url()));
  await page.setViewport({ width: 1280, height: 900 });

  const text = (/** @type {string} */ selector) => page.$eval(selector, (element) => element.textContent);
  const step = () => page.evaluate(() => Number(location.hash.slice(1)));
  const shows = (/** @type {string} */ wanted) =>
    page.waitForFunction((it) => document.querySelector('#screen').textContent.includes(it), {}, wanted);

  const whole = record('whole.html');
  await page.goto(whole);
  await shows('</script><img src=x');
  assert.equal(await step(), 1);

  await page.keyboard.press('ArrowRight');
  assert.equal(await step(), 2);
  await page.keyboard.press('n');
  assert.match(await text('#sentence'), /\.then callback/);
  await page.click('[data-action=previousCallback]');
  assert.equal(await step(), 1);
  await page.keyboard.press('G');
  assert.match(await text('#sentence'), /exits with code 0/);

  const views = new Set();
  for (const key of ['1', '2', '3']) {
    await page.keyboard.press(key);
    views.add(await text('#screen'));
  }
  assert.equal(views.size, 3);

  await page.$eval('#slider', (slider) => Object.assign(slider, { value: 0 }).dispatchEvent(new Event('input')));
  assert.equal(await step(), 1);
  await page.keyboard.press(' ');
  await page.waitForFunction(() => location.hash === '#3');

  await page.goto('about:blank');
  await page.goto(`${whole}#3`);
  await shows('<b>timer</b>');
  assert.match(await text('#sentence'), /joins the microtask queue/);
  const selected = await page.evaluate(() => {
    getSelection().selectAllChildren(document.querySelector('#screen'));
    return getSelection().toString();
  });
  assert.match(selected, /Promise\.resolve\(\)\.then/);

  await page.setViewport({ width: 375, height: 700 });
  await page.waitForFunction(() => document.querySelector('#screen').getAttribute('viewBox').startsWith('0 0 432'));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await page.goto(record('tour.html', '--keys', 'naLook here & now<Enter>G'));
  await shows('quiz.js');
  await page.click('[data-action=forward]');
  assert.equal(await text('#notes'), 'Look here & now');

  assert.equal(await page.evaluate(() => 'hacked' in window || document.querySelector('img, b, i')), null);
  assert.deepEqual(faults, []);
  console.log('The recorded page works.');
} finally {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
}
