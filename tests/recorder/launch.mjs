// Starts a real browser. It needs chromium on PATH (or BROWSER=firefox-esr) and puppeteer-core on NODE_PATH.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';

export function launch() {
  const puppeteer = createRequire(import.meta.url)('puppeteer-core');
  const program = process.env.BROWSER ?? 'chromium';
  const firefox = program.includes('firefox');
  const flags = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-component-update',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const executablePath = execFileSync('which', [program], { encoding: 'utf8' }).trim();
  return puppeteer.launch({ browser: firefox ? 'firefox' : 'chrome', executablePath, args: firefox ? [] : flags });
}
