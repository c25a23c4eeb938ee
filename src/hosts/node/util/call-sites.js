'use strict';
// `util.getCallSites`, which loggers use to find the file that called them.

/** @param {number | object} [count] */
function getCallSites(count = 10) {
  const engine = /** @type {any} */ (Error);
  const { prepareStackTrace, stackTraceLimit } = engine;
  engine.stackTraceLimit = typeof count === 'number' ? count : 10;
  engine.prepareStackTrace = (_error, sites) => sites;
  try {
    return new engine().stack.map(describe);
  } finally {
    Object.assign(engine, { prepareStackTrace, stackTraceLimit });
  }
}

function describe(site) {
  const column = site.getColumnNumber();
  return {
    functionName: site.getFunctionName() ?? '',
    scriptName: site.getFileName() ?? '',
    lineNumber: site.getLineNumber(),
    columnNumber: column,
    column,
  };
}

module.exports = { getCallSites };
