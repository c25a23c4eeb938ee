// runtimes: node
console.log(new Response('a', { status: 201, headers: { a: '1' } }));
console.log(new Blob(['ab'], { type: 'text/plain' }), AbortSignal.abort(1), new TextEncoder().encode('hi'));
