// runtimes: node
const { parseArgs } = require('util');
const options = { force: { type: 'boolean', short: 'f' }, out: { type: 'string', short: 'o', multiple: true }, n: { type: 'string', default: '1' } };
for (const config of [
  { args: ['-fox', '--out=y', '-o', 'z', '--', '-a'], allowPositionals: true, tokens: true },
  { args: ['--no-force'], allowNegative: true },
  { args: ['--what', 'x', '-q'], strict: false },
  { args: ['--what'] }, { args: ['--what'], allowPositionals: true }, { args: ['x'] }, { args: ['--out'] }, { args: ['--force=1'] },
]) {
  try {
    console.log(parseArgs({ options, ...config }));
  } catch (error) {
    console.log(error.code, error.message);
  }
}
