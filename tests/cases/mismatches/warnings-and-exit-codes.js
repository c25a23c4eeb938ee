// runtimes: node
process.on('warning', (warning) => console.log(warning.name, warning.code, warning.message.split('\n')[0]));
setTimeout(() => console.log('huge'), 2 ** 31);
setTimeout(() => console.log('negative'), -5);
setTimeout(() => console.log('nan'), NaN);
const target = new EventTarget();
for (let i = 0; i < 11; i++) target.addEventListener('x', () => {});
console.time('a'); console.time('a'); console.countReset('b');
try { process.exitCode = 'soon'; } catch (error) { console.log(error.code); }
process.exitCode = '3';
process.on('exit', (code) => { console.log(code, process.exitCode); process.exitCode = 260; });
