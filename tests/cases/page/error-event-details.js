// runtimes: browser
onerror = (message, file, line, column, error) => { console.log(message, typeof file, typeof line, error === undefined); };
for (const value of ['text', 5, { a: 1 }, null, new TypeError('t'), new DOMException('d', 'AbortError'), new (class Mine extends Error {})('m'), Object.assign(new Error('n'), { name: 'Named' }), new Error()]) setTimeout(() => { throw value; });
reportError(new Error('reported')); console.log('after report');
