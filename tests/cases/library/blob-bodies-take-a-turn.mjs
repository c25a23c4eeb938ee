// runtimes: node
const form = new FormData();
form.append('name', 'ann');

async function race(label, read) {
  const order = [];
  setImmediate(() => order.push('immediate'));
  await read();
  order.push('read');
  await new Promise((resolve) => setTimeout(resolve, 10));
  console.log(label, order.join(', '));
}

await race('text:', () => new Response('xy').text());
await race('blob:', () => new Response(new Blob(['xy'])).text());
await race('blob, directly:', () => new Blob(['xy']).text());
await race('blob, as a stream:', () => Array.fromAsync(new Blob(['xy']).stream()));
await race('form:', () => new Response(form).formData());
form.append('file', new Blob(['xy']), 'a.txt');
await race('form with a file:', () => new Response(form).formData());
