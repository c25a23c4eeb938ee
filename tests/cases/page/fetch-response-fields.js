// runtimes: browser
fetch(new Request('menu.json?x=1#frag', { method: 'post', body: JSON.stringify({}), headers: { 'X-A': '1' } })).then(async (r) => {
  console.log(r.ok, r.status, r.statusText, r.type, r.redirected, r.url.endsWith('menu.json?x=1'), r.headers.get('Content-Type'), r.bodyUsed);
  const blob = await r.blob();
  console.log(blob.type, blob.size, r.bodyUsed);
  try { r.headers.set('a', 'b'); } catch (e) { console.log(e.name, e.message); }
});
fetch('menu.json', { body: 'x' }).catch((e) => console.log(e.name, e.message));
