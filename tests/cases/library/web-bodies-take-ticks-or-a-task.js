// runtimes: node browser
async function count(name, read) {
  let ticks = 0;
  let seen;
  const done = read().then(() => (seen = ticks), (error) => (seen = `${ticks} ${error.message}`));
  while (seen === undefined && ticks < 20) { ticks++; await null; }
  console.log(name, await done);
}
(async () => {
  await count('text', () => new Response('1').text());
  await count('no body', () => new Response().text());
  await count('json', () => Response.json({}).json());
  await count('clone', () => new Response('1').clone().text());
  await count('request', () => new Request('http://a/', { method: 'post', body: 'x' }).arrayBuffer());
  await count('twice', () => { const response = new Response('1'); response.text(); return response.text(); });
  await count('blob', () => new Blob(['a']).text());
  await count('blob of two', () => new Blob(['a', 'b']).text());
  const response = new Response('a', { status: 404, headers: { B: '1', a: '2' } });
  response.headers.append('b', '3');
  console.log(response.ok, response.status, response.bodyUsed, [...response.headers].join(';'), await response.text(), response.bodyUsed);
  console.log(await new Blob(['héllo', new Uint8Array([33])]).slice(3).text());
})();
