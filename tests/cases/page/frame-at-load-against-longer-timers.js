// runtimes: browser
setTimeout(() => console.log('100 ms'), 100);
requestAnimationFrame(() => { console.log('frame'); requestAnimationFrame(() => console.log('second frame')); });
