import js from '@eslint/js';
import globals from 'globals';

const library = 'src/{engine,hosts,instrument}/**/*.js';
const preload = 'src/real/preload/*.js';
const player = 'src/session/pictures/player.js';
const tools = 'tests/recorder/*.mjs';

export default [
  // Samples and cases are data: many are wrong on purpose.
  { ignores: ['target/', 'samples/', 'benches/', 'tests/*', '!tests/recorder/'] },
  {
    files: [library, preload, player, tools],
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  {
    files: [library, preload],
    // These see only the language's own globals, since a program may replace the others.
    languageOptions: { sourceType: 'commonjs' },
  },
  {
    files: ['src/{engine,instrument}/**/*.js'],
    languageOptions: { globals: { $ls_adopt: 'readonly', $ls_in: 'readonly', $ls_out: 'readonly', $ls_unseen: 'readonly' } },
  },
  {
    files: ['src/real/preload/index.js'],
    languageOptions: { globals: globals.node },
  },
  {
    files: [player, 'tests/recorder/page-check.mjs'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: [tools],
    languageOptions: { globals: { ...globals.node, window: 'readonly' } },
  },
];
