// runtimes: node browser
Promise.resolve().then(() => console.log('then'));
setTimeout(() => console.log('timer'));
console.log(typeof this, await 'a');
for await (const x of [1]) console.log(x);
export const v = await new Promise((r) => setTimeout(r, 10, 'v'));
export default async function () {}
try { await Promise.reject(new Error('e')); } catch ({ message }) { console.log(v, message); }
