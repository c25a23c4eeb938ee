// runtimes: node node10 browser
for (var i = 0; i < 2; i++) { (function (j) { setTimeout(() => console.log('iife', j, i)); })(i); setTimeout(console.log, 0, 'arg', i); Promise.resolve(i).then((v) => console.log('p', v, i)); }
for (let j = 0; j < 4; j++) { setTimeout(() => console.log('let', j)); j++; }
