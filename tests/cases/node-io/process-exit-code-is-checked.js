// runtimes: node
for (const code of ['2', 'two', 1.5, null, {}]) {
  try { process.exitCode = code; console.log(process.exitCode); } catch (error) { console.log(error.code); }
}
process.on('exit', (code) => { console.log(code); process.exit(9); });
process.exit('4');
