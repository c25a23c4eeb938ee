// runtimes: browser
sessionStorage.clear(); sessionStorage.setItem('a', undefined); sessionStorage.setItem(null, null);
console.log(sessionStorage.a, sessionStorage.getItem('null'), Object.keys(sessionStorage).sort().join()); try { sessionStorage.setItem('x'); } catch (e) { console.log(e.message); }
try { JSON.parse(sessionStorage.a); } catch (e) { console.log(e.message); } console.log(JSON.parse(sessionStorage.getItem('none'))); sessionStorage.clear();
