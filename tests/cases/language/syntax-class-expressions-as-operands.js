// runtimes: node browser
console.log(new (class { v = 1; })().v, class { static n = this.name; }.n, (class A { static m() { return A.name; } }).m(), typeof class {});
const mix = (B) => class extends B { async hi() { return 'mix ' + await super.hi(); } };
new (mix(mix(class { hi() { return 'base'; } })))().hi().then(console.log);
class N extends null { static x = () => this; } console.log(N.x() === N);
