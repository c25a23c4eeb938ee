// runtimes: node node10 browser
const p = Promise.resolve(1);
(true ? setTimeout : clearTimeout)(() => console.log('picked')); (0, setTimeout)(() => console.log('comma')); [setTimeout][0].call(undefined, () => console.log('called'));
const { then } = p; then.bind(p)(console.log); p['th' + 'en'](() => console.log('computed'));
