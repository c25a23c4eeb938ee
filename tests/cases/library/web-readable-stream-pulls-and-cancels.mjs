// runtimes: node
let count = 0;
const stream = new ReadableStream({
  start(controller) { controller.enqueue('first'); console.log('start', controller.desiredSize); },
  pull(controller) { console.log('pull'); controller.enqueue(++count); },
  cancel(reason) { console.log('cancel', reason); },
});
let ticks = Promise.resolve();
for (let tick = 1; tick < 16; tick++) ticks = ticks.then(() => console.log('  microtask', tick));
const reader = stream.getReader();
console.log(await reader.read(), stream);
reader.releaseLock();
for await (const chunk of stream) {
  console.log(chunk);
  if (chunk === 2) break;
}
console.log(stream.locked, await Array.fromAsync(ReadableStream.from('ab')));
for await (const chunk of new Response('hi').body) console.log(chunk);
