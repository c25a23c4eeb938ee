// runtimes: browser
const race = (name, promise) => new Promise((done) => {
  let ticks = 0, timer = false;
  (async () => { for (; ticks < 30; ticks++) await null; })();
  setTimeout(() => { timer = true; });
  promise.then(() => { console.log(name, ticks, timer); setTimeout(done, 20); });
});
setTimeout(async () => {
  await race('text', new Response('a').text());
  await race('json', new Response('{}').json());
  await race('empty', new Response().text());
  await race('buffer', new Response(new Uint8Array(2)).arrayBuffer());
  await race('blob', new Blob(['a']).text());
}, 50);
