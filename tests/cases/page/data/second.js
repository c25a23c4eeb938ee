console.log('second file', document.readyState);
setTimeout(() => console.log('second file timer'));
