// runtimes: node node10 browser
const s = "await x; } // setTimeout(() => {", t = `/* ${'*/'} \${x} \` yield`, r = /\/\/ [}`'"] await/g; // } await `
/* function f() { */ console.log(s, t, r.source); /* ``` */
console.log('<\/script>', '<!--', "use strict");
