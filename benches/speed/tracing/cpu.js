// Prints the seconds of CPU that the process has used, on all its threads, as it exits.
process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  require('node:fs').writeSync(1, `\n${(user + system) / 1e6}\n`);
});
