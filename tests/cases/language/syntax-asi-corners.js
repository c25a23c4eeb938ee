// runtimes: node browser
let a = 1, b = 2, i = 0
a
++
b
console.log(a, b)
do i++; while (i < 2) console.log(i)
var async = 1, of = [1], get = 2, set = 3, let_ = 4, using = 5, static_ = 1
async
function later() { return 'plain' }
console.log(later(), async, using + 1)
for (of of of) console.log(of)
using
[0]
function* g() { yield
  1; const x = yield /re/g.source; yield* [x] }
console.log([...g()].map(String).join())
class K { get
  a() { return 1 }
  static
  b = 2
  c
  *d() { yield 3 }
  async
  e() { return 4 }
  'f' = 5
  set = 6; static static() { return 7 } }
const k = new K
console.log(k.a, K.b, [...k.d()][0], k.e(), k.f, k.set, K.static())
out: for (;;) { break
out }
if (a) ; else ;
var x = function () { return 1 }
;(console.log)(x())
const y = a
  ? () => {}
  : () => {}
i++
;[1].map(v => console.log(v))
console.log(1..toString(), 1_0n, .5e1, 0b11, a?.1:2)
throw_: try { throw a, b } catch (e) { console.log(e) }
<!-- html comment
--> also one
console.log('end')
