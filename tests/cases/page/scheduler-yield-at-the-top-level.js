// runtimes: browser
setTimeout(() => console.log('timer')); postMessage(0); onmessage = () => console.log('message');
scheduler.yield().then(() => console.log('continuation'));
scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking' });
scheduler.postTask(() => console.log('background', document.readyState), { priority: 'background' });
