// runtimes: node node10 browser
function Outer() {}
Outer.prototype.Inner = function () {
  console.log('constructed', this instanceof Outer);
};
new new Outer().Inner();

(function () {
  var a = 0;
  const outside = () => typeof a;
  if (true) {
    console.log(typeof a, outside());
    a = 1;
    function a() {}
    a = 21;
    console.log(a, outside());
  }
  console.log(a);
})();

(function () {
  'use strict';
  var a = 0;
  {
    a = 1;
    function a() {}
  }
  console.log(a);
})();
