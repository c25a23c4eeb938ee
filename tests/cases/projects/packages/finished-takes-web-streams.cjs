const { finished, isDisturbed, isErrored, isReadable } = require('node:stream');

async function main() {
  const readable = new ReadableStream({ start: (controller) => controller.enqueue('a') });
  const writable = new WritableStream();
  finished(readable, (error) => console.log('LOG read side', error));
  finished(writable, (error) => console.log('LOG write side', error.message, isErrored(writable)));
  console.log('LOG', isReadable(readable), isDisturbed(readable));
  await readable.cancel();
  console.log('LOG', isReadable(readable), isDisturbed(readable));
  await writable.abort(new Error('gone'));
  finished(readable, () => console.log('LOG closed already'));
}
main();
