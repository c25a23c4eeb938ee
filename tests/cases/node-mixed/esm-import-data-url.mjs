// runtimes: node
const m = await import('data:text/javascript,console.log("inside"); export default await Promise.resolve(5)');
console.log(m.default);
