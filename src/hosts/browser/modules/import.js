'use strict';
// Stands for `import()`.

const { post } = require('host:browser');
const { importModule, resolveModule } = require('host:imports');
const { RESOURCE_MS, label } = require('../network/server.js');

const fetched = new Set();

/**
 * @param {number} probe
 * @param {unknown} specifier
 */
module.exports = function dynamicImport(probe, specifier) {
  return new Promise((resolve, reject) => {
    const [name, address] = resolveModule(probe, `${specifier}`);
    post({ kind: 'Network', api: label('import', address), delay: fetched.has(address) ? 0 : RESOURCE_MS }, () => {
      fetched.add(address);
      importModule(name).then(resolve, (error) => {
        if (error?.message === `Failed to fetch module: ${address}`) {
          error.message = `Failed to fetch dynamically imported module: ${address}`;
        }
        reject(error);
      });
    });
  });
};
