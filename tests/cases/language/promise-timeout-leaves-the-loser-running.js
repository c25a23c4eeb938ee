// runtimes: node node10 browser
const work = new Promise((r) => setTimeout(() => { console.log('work done'); r(1); }, 50));
Promise.race([work, new Promise((_, no) => setTimeout(no, 10, new Error('timeout')))]).catch((e) => console.log(String(e))).finally(() => console.log('finally'));
