// runtimes: browser
sessionStorage.clear();
sessionStorage.setItem('n', 1); sessionStorage.n++; console.log(sessionStorage.n, typeof sessionStorage.n, sessionStorage.key(0), JSON.stringify(sessionStorage), 'n' in sessionStorage);
addEventListener('storage', () => console.log('never'));
delete sessionStorage.n; console.log(sessionStorage.length, JSON.parse(sessionStorage.getItem('n')));
