// runtimes: node node10 browser
;;; {} {;} if (1); else; for (;0;); while (0); do; while (0) console.log('after do')
switch (1) {} try {} catch (e) {} finally {} l: ;
(function () {})(); (async () => {})(); (function* () {})().next(); new class {};
function only() { 'use strict' } async function two() { 'a'; 'b' }
console.log(only(), String(two))
