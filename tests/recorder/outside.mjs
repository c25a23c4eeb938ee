// Makes a case's outside events happen to a real runtime, as its flags describe them.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const KEY_EVERY_MS = 100;
const KEY_HELD_MS = 40;
const UNREADABLE = 'HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n';

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, Math.max(ms, 0)));

const valuesOf = (args, flag) => args.filter((_, index) => args[index - 1] === flag);

/** The events of these flags, the earliest first. Each is `WHAT@MS` or `WHAT@MS:TEXT`. */
export function timed(args, ...flags) {
  const events = flags.flatMap((flag) =>
    valuesOf(args, flag).map((value) => {
      const [, what, at = 0, text = ''] = /^(.*?)(?:@(\d+)(?::(.*))?)?$/s.exec(value) ?? [];
      return { flag, what, at: Number(at), text };
    }),
  );
  return events.sort((a, b) => a.at - b.at);
}

export async function type(page, selector, text) {
  await page.$eval(selector, (element) => {
    if (element === element.ownerDocument.activeElement) return;
    if (element.selectionEnd != null) element.selectionStart = element.value.length;
    element.focus();
  });
  for (const [whole, name = whole[0]] of text.matchAll(/\{\{|\{(\w+)\}|./gsu)) {
    const began = Date.now();
    if (whole > '~') await page.keyboard.sendCharacter(whole);
    else await page.keyboard.press(name, { delay: KEY_HELD_MS });
    await sleep(KEY_EVERY_MS - (Date.now() - began));
  }
}

/** Gives a handler that answers a request as `--respond` says, or returns false if none applies. */
export function responder(args, folder) {
  const rules = valuesOf(args, '--respond').map((value) => {
    const [, text, delay = 50, status = '200', body = '{}'] =
      /^(\S+)(?: (\d+)ms)?(?: (\d{3}|fail))?(?: (.*))?$/s.exec(value) ?? [];
    return { text, delay, status, body: body[0] === '@' ? fs.readFileSync(path.join(folder, body.slice(1))) : body };
  });
  return (request, response) => {
    const matching = rules.filter(({ text }) => request.url.includes(text));
    const [rule, next] = matching.filter(({ text }) => matching.every((other) => other.text.length <= text.length));
    if (!rule) return false;
    if (next) rules.splice(rules.indexOf(rule), 1);
    const headers = { 'content-type': 'application/json', 'cache-control': 'no-store' };
    setTimeout(() => {
      if (rule.status !== 'fail') response.writeHead(Number(rule.status), headers).end(rule.body);
      // Chromium may meet a reset by sending the request again, so it gets an answer that it cannot read.
      else if (request.headers['sec-fetch-dest']) request.socket.end(UNREADABLE);
      else request.socket.resetAndDestroy();
    }, Number(rule.delay));
    return true;
  };
}

/** Sends a running Node its requests, signals and input. A server must listen on `port`. */
export async function visit(child, args, folder, port) {
  const began = Date.now();
  child.stdin.on('error', () => {});
  let inputsLeft = valuesOf(args, '--stdin').length;
  if (inputsLeft === 0) child.stdin.end();
  for (const { flag, what, at, text } of timed(args, '--request', '--signal', '--stdin')) {
    await sleep(at - (Date.now() - began));
    if (flag === '--signal') child.kill(what);
    if (flag === '--stdin') child.stdin[--inputsLeft > 0 ? 'write' : 'end'](fs.readFileSync(path.join(folder, what)));
    if (flag !== '--request') continue;
    const [target, method = 'GET'] = what.split(' ').reverse();
    const headers = { connection: 'keep-alive', ...(text && { 'content-type': 'application/json' }) };
    const request = http.request({ host: '127.0.0.1', port, method, path: target, headers, agent: false });
    request.on('response', (response) => response.on('error', () => {}).resume());
    request.on('error', () => {}).end(text);
  }
}
