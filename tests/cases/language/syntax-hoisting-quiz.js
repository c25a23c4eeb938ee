// runtimes: node node10 browser
console.log(typeof a, typeof b, typeof c); var a = 1; function a() {} var b = function () {}; { function c() {} }
function f() { return g(); function g() { return typeof h; } var h = 1; }
console.log(typeof a, typeof c, f());
(function (x) { console.log(typeof x); function x() {} })(1);
switch (1) { case 0: function s() { return 's'; } case 1: console.log(s()); }
