// runtimes: node node10 browser
function async(f) { console.log('called', typeof f); } 
async (() => {});
async
function plain() { return 'plain'; }
console.log(plain());
const o = { async
: 1 }; for (async.x of [1]) console.log(async.x, o.async);
