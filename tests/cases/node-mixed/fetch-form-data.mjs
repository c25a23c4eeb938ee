// runtimes: node
const form = new FormData();
form.append('a', '1'); form.append('f', new Blob(['xy']), 'f.txt');
const back = await new Response(form).formData();
console.log([...back.keys()], back.get('f').name, back.get('f').size);
console.log(new Headers({ B: '1', a: '2' }), await Response.json({ a: 1 }).text());
