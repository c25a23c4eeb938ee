// runtimes: browser
var name = 'window', count = 0;
const thing = { name: 'thing', later() { setTimeout(function () { console.log(this.name); }); setTimeout(() => console.log(this.name)); setTimeout(this.now); }, now() { 'use strict'; console.log(this === window); } };
thing.later();
for (var i = 0; i < 2; i++) setTimeout('console.log(i, ++count)');
requestAnimationFrame(function () { 'use strict'; setTimeout(() => console.log('frame this', this === undefined), 30); });
