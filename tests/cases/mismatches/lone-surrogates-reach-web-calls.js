// runtimes: node browser
const half = '😀'.slice(0, 1);
const url = new URL(`http://localhost/${half}`);
url.hash = half;
url.searchParams.set('a', half);
console.log(url.href, new URLSearchParams(`a=${half}`).get('a').charCodeAt(0));
const target = new EventTarget();
console.log(target.dispatchEvent(new Event(half)));
