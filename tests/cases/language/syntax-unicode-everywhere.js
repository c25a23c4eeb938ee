// runtimes: node node10 browser
const 名字 = '世界😀', \u0061b = 1;
async function 问候(谁) { await 谁; console.log('你好', 谁, ab); 谁.没有(); }
问候(名字).catch((错) => console.log(错.message));
