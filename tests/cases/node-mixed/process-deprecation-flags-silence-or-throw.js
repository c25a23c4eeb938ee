// runtimes: node
process.on('warning', (warning) => console.log('warning', warning.message));
process.on('uncaughtException', (error) => console.log('uncaught', error.name, error.message));
process.noDeprecation = true;
process.emitWarning('silenced', 'DeprecationWarning');
process.emitWarning('ordinary');
setImmediate(() => {
  process.noDeprecation = false;
  process.throwDeprecation = true;
  process.emitWarning('thrown', 'DeprecationWarning');
  console.log('emitWarning returned');
});
