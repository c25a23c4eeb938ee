'use strict';
// Starts each part of the recorder, in a process or a worker, just before the program.

const { performance } = require('node:perf_hooks');
const process = require('node:process');
const { threadId } = require('node:worker_threads');
const jobs = require('./jobs.js');
const log = require('./log.js');
const settings = require('./settings.json');
const { capture, rations } = require('./sites.js');

const { pid, versions } = process;
log.define({
  loop: { pid, thread: threadId, version: versions.node, entry: process.argv[1], originMs: performance.timeOrigin },
});

if (settings.prober !== null) require('./steps.js').listen(settings.prober);
if (settings.seed !== null) require('./shake.js').listen(settings.seed);

require('./output.js').listen();
require('./endings.js').listen();
require('./resources.js').listen();
require('./promises.js').listen();

// Nothing else tells when the main script has ended, if no callback follows for a long time.
jobs.muted(() =>
  Promise.resolve().then(() => {
    if (jobs.state.running === jobs.Begin.SCRIPT) jobs.end();
  }),
);

// The first stack takes long enough to change which of two timers is due first.
capture(rations.rare, capture);
jobs.begin(jobs.Begin.SCRIPT, 0, 0);
