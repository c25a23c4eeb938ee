// runtimes: node node10 browser
Promise.resolve(1, 2).then(function () { console.log(arguments.length, typeof this); });
new Promise(function (a, b) { 'use strict'; console.log(arguments.length, this === undefined, a(1), b(2), a.length); });
Promise.resolve(3).then(console.log.bind(null, 'bound')); Promise.resolve('7').then(Number).then((n) => console.log(n + 1)); Promise.resolve('{').then(JSON.parse).catch((e) => console.log(e.name));
