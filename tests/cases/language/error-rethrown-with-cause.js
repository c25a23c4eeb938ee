// runtimes: node browser
const step = async () => { throw new RangeError('low'); };
step().catch((cause) => { throw new Error('high', { cause }); }).catch((e) => { for (; e; e = e.cause) console.log(String(e), Object.keys(e).length, Object.hasOwn(e, 'cause'), Object.hasOwn(e, 'stack')); });
console.log(String(new Error()), String(Error(null)), String(Object.assign(new Error('m'), { name: '' })), new Error({}).message);
