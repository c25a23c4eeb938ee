// runtimes: node node10 browser
let latest = 0; const search = async (q, ms) => { const id = ++latest; await new Promise((r) => setTimeout(r, ms)); console.log(id === latest ? 'show' : 'drop', q); };
search('a', 60); search('ab', 30); search('abc', 10);
