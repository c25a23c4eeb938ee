// runtimes: node node10 browser
async function* g() { console.log('body'); yield console.log('operand'); console.log('resumed'); }
const it = g(); console.log('made'); it.next().then(() => console.log('one')); console.log('asked'); setTimeout(() => it.next().then((r) => console.log(r.done)));
