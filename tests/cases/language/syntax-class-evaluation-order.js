// runtimes: node browser
const say = (x) => (console.log(x), x);
class A { [say('key a')] = say('field a'); static [say('key s')] = say('static s'); constructor() { say('A ctor'); this.init(); } init() {} }
class B extends (say('extends'), A) { b = say('field b'); f = async () => { await 0; return this.b; }; static { say('block'); } init() { say('init ' + this.b); } 'quoted'() {} 1() {} }
new B().f().then(say);
console.log(new B().f.name);
