// runtimes: node
const source = new ReadableStream({
  start(controller) {
    controller.enqueue('a');
  },
});
source.pipeTo(new WritableStream({ write(chunk) { console.log(chunk); } })).then(() => console.log('done'));
