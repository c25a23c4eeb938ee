// runtimes: node browser
class Handle extends WeakRef {}
const ref = new WeakRef({ id: 1 }), handle = new Handle({ id: 2 });
new FinalizationRegistry((held) => console.log('finalised', held)).register({}, 'x');
Promise.resolve().then(() => console.log(ref.deref().id, ref.constructor === WeakRef));
setTimeout(() => console.log(handle.deref().id, handle instanceof Handle));
