// runtimes: node
const os = require('os');
console.log(JSON.stringify(os.EOL), os.endianness(), os.platform() === process.platform);
console.log(Array.isArray(os.cpus()), os.totalmem() >= os.freemem(), os.loadavg().length);
console.log(typeof os.hostname(), typeof os.homedir(), typeof os.uptime());
console.log(os.constants.signals.SIGINT, os.constants.errno.ENOENT);
console.log(require('path').isAbsolute(os.tmpdir()), os.arch() === process.arch);
setImmediate(() => process.stdout.write('done' + os.EOL));
