// runtimes: browser
(async () => {
  const response = await fetch('data/users.json?x=1');
  console.log(response.ok, response.status, response.headers.get('content-type'), response.url.endsWith('x=1'));
  const copy = response.clone();
  console.log((await response.json())[1].name, (await copy.text()).length, response.bodyUsed);
  await (await fetch('data/note.txt')).json().catch((e) => console.log(e.name));
  const controller = new AbortController();
  fetch('a', { signal: controller.signal }).catch((e) => console.log(e.name, e.message));
  controller.signal.onabort = () => console.log('abort event');
  Promise.resolve().then(() => console.log('tick 1')).then(() => console.log('tick 2'));
  controller.abort();
  setTimeout(() => console.log('timer'));
  await fetch('a', { signal: AbortSignal.timeout(10) }).catch((e) => console.log(e.name));
  await fetch('a', { signal: AbortSignal.abort('why') }).catch((e) => console.log(e));
  const late = new AbortController(), head = await fetch('a', { signal: late.signal });
  late.abort();
  await head.text().then((t) => console.log('text', t), (e) => console.log('body', e.name));
  console.log(await (await fetch('save', { method: 'POST', body: '1' })).text(), await (await fetch('data:text/plain,hi')).text());
})();
