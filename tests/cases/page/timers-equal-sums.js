// runtimes: browser
setTimeout(() => { console.log('50'); setTimeout(() => console.log('50 + 50'), 50); }, 50);
setTimeout(() => console.log('100'), 100);
setTimeout(console.log('called at once'), 10); setTimeout(console.log, 0, 'a', 'b');
