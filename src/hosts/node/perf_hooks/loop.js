'use strict';
// Measuring the loop: how much of its time it works, and how late it runs.

const { idleTime, loopCount, loopStart } = require('host:activity');
const { now } = require('host:core');
const { setInterval } = require('host:originals');

const NS_A_MS = 1e6;
/** What an empty histogram gives as its least value: the greatest 64-bit integer. */
const NO_MINIMUM = 2 ** 63;

const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  loopExit: -1,
  get loopStart() {
    return loopStart() ?? -1;
  },
  get idleTime() {
    return idleTime();
  },
  get duration() {
    return now();
  },
  get uvMetricsInfo() {
    return { loopCount: loopCount() };
  },
};

function eventLoopUtilization(first, second) {
  const start = loopStart();
  if (start === undefined) return { idle: 0, active: 0, utilization: 0 };
  const to = second ? first : { idle: idleTime(), active: now() - start - idleTime() };
  const from = second ?? first ?? { idle: 0, active: 0 };
  const [idle, active] = [to.idle - from.idle, to.active - from.active];
  return { idle, active, utilization: active / (idle + active) };
}

/** Exact, where Node's rounds to three figures. */
class Histogram {
  /** @type {number[]} */
  #values = [];
  exceeds = 0;

  get count() {
    return this.#values.length;
  }

  get min() {
    return this.#values.reduce((a, b) => Math.min(a, b), NO_MINIMUM);
  }

  get max() {
    return this.#values.reduce((a, b) => Math.max(a, b), 0);
  }

  get mean() {
    return this.#values.reduce((sum, value) => sum + value, 0) / this.count;
  }

  get stddev() {
    const { mean, count } = this;
    return Math.sqrt(this.#values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / count);
  }

  percentile(percent) {
    return this.#values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * this.count) - 1] ?? 0;
  }

  get percentiles() {
    return new Map([0, 50, 75, 87.5, 100].map((percent) => [percent, percent ? this.percentile(percent) : this.min]));
  }

  record(value) {
    this.#values.push(Number(value));
  }

  reset() {
    this.#values = [];
  }
}

/** Records the nanoseconds between the rounds of an unref'd interval. */
class ELDHistogram extends Histogram {
  #resolution;
  #timer;

  constructor(resolution) {
    super();
    this.#resolution = resolution;
  }

  enable() {
    if (this.#timer) return false;
    let last;
    const sampleLoopDelay = () => {
      if (last !== undefined) this.record(Math.round((now() - last) * NS_A_MS));
      last = now();
    };
    this.#timer = setInterval(sampleLoopDelay, this.#resolution).unref();
    return true;
  }

  disable() {
    const wasEnabled = Boolean(this.#timer);
    this.#timer?.close();
    this.#timer = undefined;
    return wasEnabled;
  }
}

module.exports = {
  createHistogram: () => new Histogram(),
  eventLoopUtilization,
  monitorEventLoopDelay: ({ resolution = 10 } = {}) => new ELDHistogram(resolution),
  nodeTiming,
};
