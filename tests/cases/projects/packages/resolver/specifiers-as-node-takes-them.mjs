import { createRequire } from 'node:module';
import spaced from './lib/a%20b.mjs';

const require = createRequire(import.meta.url);
console.log(`LOG ${spaced} ${typeof (await import('#files')).readFile}`);
for (const specifier of ['#native', './lib/a.js?x', 'own/exact', 'own/loose']) {
  try {
    console.log(`LOG ${specifier} ${require(specifier)}`);
  } catch (error) {
    console.log(`LOG ${specifier} ${error.code}`);
  }
}
