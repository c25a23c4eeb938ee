// runtimes: node node10 browser
function a() { return
  1; }
function b() { return ( // note
  2 ); }
function c() { return /* x
 */ 3; }
function* d() { yield
  4; }
const e = async
function f() {}
console.log(a(), b(), c(), d().next().value);
var async = 1;
