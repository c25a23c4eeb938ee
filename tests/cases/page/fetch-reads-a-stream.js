// runtimes: browser
(async () => {
  const reader = (await fetch('data/lines.txt')).body.getReader();
  for (;;) { const { done, value } = await reader.read(); if (done) break; console.log(JSON.stringify(new TextDecoder().decode(value))); }
  console.log('done');
})();
