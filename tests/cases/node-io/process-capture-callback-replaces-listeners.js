// runtimes: node node10
process.on('uncaughtException', (error) => console.log('listener', error.message));
process.setUncaughtExceptionCaptureCallback((error) => {
  console.log('captured', error.message, process.hasUncaughtExceptionCaptureCallback());
  process.setUncaughtExceptionCaptureCallback(null);
});
setImmediate(() => { throw new Error('second'); });
throw new Error('first');
