import { seen } from './lib/registry';

async function main() {
  seen.push('main');
  const plugin = await import('./lib/plugin');
  console.log(`LOG ${plugin.name} ${await plugin.default()} ${seen}`);
  await import('./lib/absent').catch(() => console.log('LOG absent'));
}
void main();
