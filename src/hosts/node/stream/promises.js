'use strict';
// `node:stream/promises`.

const { finished, isIterable, isStream, isWebStream } = require('./finished.js');
const { runPipeline } = require('./pipeline.js');

module.exports = {
  finished(stream, options = undefined) {
    return new Promise((resolve, reject) => {
      const stopWatching = finished(stream, options, (error) => {
        if (Object(options).cleanup) stopWatching();
        if (error) reject(error);
        else resolve(undefined);
      });
    });
  },

  pipeline(...stages) {
    return new Promise((resolve, reject) => {
      const last = stages.at(-1);
      const hasOptions =
        typeof last === 'object' && last !== null && !isStream(last) && !isWebStream(last) && !isIterable(last);
      const options = hasOptions ? stages.pop() : {};
      const settlePipeline = (error, value) => (error ? reject(error) : resolve(value));
      runPipeline(stages, settlePipeline, options);
    });
  },
};
