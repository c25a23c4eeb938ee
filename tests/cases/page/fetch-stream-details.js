// runtimes: browser
(async () => {
  const r = await fetch('data/lines.txt'); const reader = r.body.getReader(); console.log(r.body.locked, r.bodyUsed);
  await r.text().catch((e) => console.log(e.message)); try { r.body.getReader(); } catch (e) { console.log(e.message); }
  await reader.read(); console.log(r.bodyUsed);
  for await (const text of (await fetch('data/lines.txt')).body.pipeThrough(new TextDecoderStream())) console.log(text.length);
})();
