// runtimes: node node10 browser
const count = (...a) => a.length; const later = [() => console.log('spread timer'), 0];
setTimeout(...later,); Promise.resolve(1,).then(...[console.log],);
console.log(count(...[], ...'ab',), count(/* none */), new Array(...[3]).length, count`a${1}`);
Promise.resolve(2)['then'](console.log); Promise.prototype.then.call(Promise.resolve(3), console.log); Reflect.apply(setTimeout, undefined, [console.log, 0, 4]);
