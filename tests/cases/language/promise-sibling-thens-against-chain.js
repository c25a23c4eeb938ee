// runtimes: node node10 browser
const p = Promise.resolve(); p.then(() => console.log('a')).then(() => console.log('a2')); p.then(() => { console.log('b'); p.then(() => console.log('late')); }); p.catch(() => {}).then(() => console.log('c'));
