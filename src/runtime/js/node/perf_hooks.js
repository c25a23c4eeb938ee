'use strict';
// `node:perf_hooks`.

const {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
} = require('../web/performance.js');
const { lacking } = require('../web/platform.js');

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  performance: require('host:performance'),
};

lacking(module.exports, 'perf_hooks', 'createHistogram eventLoopUtilization monitorEventLoopDelay timerify');
