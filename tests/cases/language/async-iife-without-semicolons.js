// runtimes: node node10 browser
const log = console.log
;(async () => { log(1); await log(2); log(4) })()
;[3].forEach(n => log(n))
void async function () { await 0; log(5) }()
!async function () { await await 0; log(6) }()
