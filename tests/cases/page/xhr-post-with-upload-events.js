// runtimes: browser
const x = new XMLHttpRequest();
for (const t of ['loadstart', 'progress', 'load', 'loadend']) { x.addEventListener(t, (e) => console.log(t, x.readyState)); x.upload.addEventListener(t, (e) => console.log('upload', t, e.loaded, e.total)); }
x.open('POST', 'menu.json'); x.responseType = 'json'; x.send('abc');
x.onload = () => { console.log(x.response.dishes.length, x.getResponseHeader('content-type'), x.responseURL.endsWith('.json')); try { x.responseText; } catch (e) { console.log(e.name); } };
