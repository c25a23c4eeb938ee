'use strict';
// `node:os` describes one invented machine, so that a run is the same everywhere and tells a
// snippet nothing about the real one.

const { note, now } = require('host:core');

const CORES = 4;
const GIB = 2 ** 30;
const HOME = '/home/user';

const SIGNALS = `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN
  TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS`.split(/\s+/);

/** A function that gives one of the machine's figures, with a note that it is not the real one. */
const madeUp = (name, get) => () => {
  note('MadeUp', `os.${name}()`);
  return get();
};

const core = () => ({ model: 'Simulated CPU', speed: 2400, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } });

module.exports = {
  EOL: '\n',
  arch: () => 'x64',
  availableParallelism: madeUp('availableParallelism', () => CORES),
  constants: { signals: Object.fromEntries(SIGNALS.map((name, index) => [`SIG${name}`, index + 1])) },
  cpus: madeUp('cpus', () => Array.from({ length: CORES }, core)),
  devNull: '/dev/null',
  endianness: () => 'LE',
  freemem: madeUp('freemem', () => 4 * GIB),
  getPriority: () => 0,
  homedir: () => HOME,
  hostname: madeUp('hostname', () => 'localhost'),
  loadavg: madeUp('loadavg', () => [0, 0, 0]),
  machine: () => 'x86_64',
  networkInterfaces: () => ({
    lo: [
      {
        address: '127.0.0.1',
        netmask: '255.0.0.0',
        family: 'IPv4',
        mac: '00:00:00:00:00:00',
        internal: true,
        cidr: '127.0.0.1/8',
      },
    ],
  }),
  platform: () => 'linux',
  release: () => '6.0.0',
  tmpdir: () => '/tmp',
  totalmem: madeUp('totalmem', () => 8 * GIB),
  type: () => 'Linux',
  uptime: () => 3600 + now() / 1000,
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: HOME, shell: '/bin/sh' }),
  version: () => '#1 SMP',
};
