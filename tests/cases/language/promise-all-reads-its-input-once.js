// runtimes: node browser
const list = [1]; const p = Promise.all(list); list.push(2); p.then((v) => console.log(v.length, v === list));
const grows = [{ get then() { grows.length < 3 && grows.push(grows.length); } }]; Promise.allSettled(grows).then((v) => console.log(v.length));
