// runtimes: node
const { Console } = require('console');
const { Writable } = require('stream');
const sink = (name) => new Writable({
  write(chunk, _, done) {
    console.log(name, String(chunk).split('\n')[0].replace(/[\d.]+m?s\b/, 'TIME'));
    done();
  },
});
const own = new Console({ stdout: sink('out'), stderr: sink('err'), groupIndentation: 4 });
own.trace('here %d', 1);
own.assert(0, 'wanted %s', 'truth');
own.assert(false);
own.group();
own.time('job');
own.timeLog('job', 'half', { n: 1 });
own.timeEnd('job');
