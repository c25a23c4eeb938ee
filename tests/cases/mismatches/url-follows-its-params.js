// runtimes: node
const url = new URL('http://a.example/p?x=1#h');
const { searchParams } = url;
searchParams.append('y', 'a b');
url.pathname = '/q';
console.log(url.href, searchParams.size);
searchParams.delete('x');
url.search = '?z=3';
console.log(`${url}`, [...searchParams]);
searchParams.set('z', 4);
url.href = 'http://b.example/';
console.log(url.search === '', searchParams.size);
searchParams.append('k', 1);
console.log(JSON.stringify(url), new URL('#n', url).href);
