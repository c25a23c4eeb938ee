#!/usr/bin/env node
// Asks Chromium what its DOM interfaces and CSS properties are, and writes the tables in
// src/hosts/browser/survey.
//
//   node survey.mjs
import fs from 'node:fs';
import http from 'node:http';
import { launch } from './launch.mjs';

const TAGS =
  `a area audio base blockquote body br button canvas caption col colgroup data datalist dd del details dialog
  div dl embed fieldset form h1 h2 h3 h4 h5 h6 head hr html iframe img input ins label legend li link map menu meta
  meter object ol optgroup option output p picture pre progress q script select slot source span style table tbody td
  template textarea tfoot th thead time title tr track ul video`.split(/\s+/);

const OTHER_INTERFACES =
  `Node Element HTMLElement HTMLMediaElement SVGElement Document DocumentFragment DocumentType Text
  Attr NamedNodeMap DOMTokenList HTMLOptionsCollection Navigator Screen History XMLHttpRequest UIEvent MouseEvent
  PointerEvent WheelEvent KeyboardEvent InputEvent Animation AnimationEffect KeyframeEffect`.split(/\s+/);

/** Runs in the page. A property that sets an attribute and reads it back "reflects" it. */
function surveyInterfaces(tags, others) {
  const { document } = window;
  function reflection(tag, name) {
    const element = document.createElement(tag);
    const absent = element[name];
    const sample = { boolean: true, number: 7 }[typeof absent] ?? 'x';
    element[name] = sample;
    const [attribute] = element.attributes;
    if (Object(absent) === absent || attribute?.value !== (sample === true ? '' : `${sample}`)) return undefined;
    return element[name] === `${window.location.href}x` ? 'address' : absent;
  }
  function describe(name, ownTags) {
    const found = { tags: ownTags.join(' '), reflected: {}, addresses: '', methods: '', properties: '' };
    const tag = ownTags[0] ?? { Element: 'div', HTMLElement: 'div', HTMLMediaElement: 'audio' }[name];
    for (const [key, { get, set, value }] of Object.entries(
      Object.getOwnPropertyDescriptors(Reflect.get(window, name).prototype),
    )) {
      if (key === 'constructor' || key.startsWith('on')) continue;
      let absent;
      try {
        absent = tag && set ? reflection(tag, key) : undefined;
      } catch {
        // It takes no such value, so it is no plain attribute.
      }
      const list = absent === 'address' ? 'addresses' : typeof value === 'function' ? 'methods' : 'properties';
      if (absent !== undefined && list !== 'addresses') found.reflected[key] = absent;
      else if (get || list === 'methods') found[list] = `${found[list]} ${key}`.trim();
    }
    return Object.fromEntries(Object.entries(found).filter(([, it]) => Object.keys(it).length > 0));
  }
  const classOf = (tag) => document.createElement(tag).constructor.name;
  const names = new Set([...tags.map(classOf), ...others]);
  const tagsOf = (name) => (others.includes(name) ? [] : tags.filter((tag) => classOf(tag) === name));
  return Object.fromEntries([...names].map((name) => [name, describe(name, tagsOf(name))]));
}

/** Runs in the page. */
function surveyStyles() {
  const { CSS, document, getComputedStyle } = window;
  const parent = document.body.appendChild(document.createElement('div'));
  const child = parent.appendChild(document.createElement('div'));
  const samples = { l: '7px', n: '0.5', i: '7', t: '7s', c: 'red', w: 'xyz' };
  const words = 'none auto hidden italic center pointer uppercase nowrap preserve rtl break-all inside collapse'.split(
    ' ',
  );
  const [longhands, shorthands] = [{}, {}];
  function childsValue(name, value) {
    child.style.cssText = `display: none; ${name}: ${value}`;
    return getComputedStyle(child).getPropertyValue(name);
  }
  for (const key in parent.style) {
    const name = key.replace(/^webkit/, '-webkit').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (!CSS.supports(name, 'inherit')) continue;
    parent.style.cssText = `${name}: inherit`;
    const parts = [...parent.style];
    if (parts[0] !== name) {
      shorthands[name] = parts.join(' ');
      continue;
    }
    const initial = childsValue(name, 'initial');
    const takes = Object.keys(samples).filter((kind) => CSS.supports(name, samples[kind]));
    const mayBeNegative = takes.some((kind) => CSS.supports(name, `-${samples[kind]}`));
    const isInherited = [...Object.values(samples), ...words].some((value) => {
      parent.style.cssText = `${name}: ${value}`;
      return childsValue(name, 'unset') !== childsValue(name, 'initial');
    });
    longhands[name] = `${takes.join('')}${mayBeNegative ? '-' : ''}${isInherited ? '^' : ''} ${initial}`;
  }
  return { longhands, shorthands };
}

function write(file, about, type, table) {
  const rows = Object.entries(table).map(([name, row]) => `  ${JSON.stringify(name)}: ${JSON.stringify(row)},\n`);
  const heading = `'use strict';\n// Written by tests/recorder/survey.mjs from ${version}.\n// ${about.replaceAll(/\n\s*/g, '\n// ')}\n`;
  const text = `${heading}\n/** @type {Record<string, ${type}>} */\nmodule.exports = {\n${rows.join('')}};\n`;
  fs.writeFileSync(new URL(`../../src/hosts/browser/survey/${file}`, import.meta.url), text);
}

// Some members exist only on a secure origin, which the loopback address is.
const server = http.createServer((_, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html>'),
);
await new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(undefined)));
const browser = await launch();
const [version, page] = [await browser.version(), await browser.newPage()];
await page.goto(`http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/`);

write(
  'interfaces.js',
  "Each interface's own members. `reflected` has what a property reads as while its attribute is absent.",
  '{ tags?: string, reflected?: Record<string, any>, addresses?: string, methods?: string, properties?: string }',
  await page.evaluate(surveyInterfaces, TAGS, OTHER_INTERFACES),
);
const { longhands, shorthands } = await page.evaluate(surveyStyles);
write(
  'longhands.js',
  `Each CSS property's traits, a space, and its initial value. It takes a length (l), any number (n), an
  integer (i), a time (t), a colour (c) or any word (w); it may be negative (-); it is inherited (^).`,
  'string',
  longhands,
);
write('shorthands.js', 'The properties that each CSS shorthand or alias sets.', 'string', shorthands);
await browser.close();
server.close();
