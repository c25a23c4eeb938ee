'use strict';
// `node:perf_hooks`.

const { now } = require('host:core');
const {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  announce,
} = require('../../web/performance/index.js');
const { createHistogram, eventLoopUtilization, monitorEventLoopDelay } = require('./loop.js');

function timerify(work, { histogram } = /** @type {any} */ ({})) {
  function timerified(...args) {
    const startTime = now();
    const report = () => {
      const duration = now() - startTime;
      histogram?.record(Math.ceil(duration * 1e6));
      announce(new PerformanceEntry({ name: work.name, entryType: 'function', startTime, duration, detail: args }));
    };
    const result = new.target ? Reflect.construct(work, args) : Reflect.apply(work, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }
  return Object.defineProperty(timerified, 'name', { value: `timerified ${work.name}` });
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  createHistogram,
  eventLoopUtilization,
  monitorEventLoopDelay,
  performance: require('host:performance'),
  timerify,
};
