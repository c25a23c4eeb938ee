// runtimes: browser
import('./data/counter.js').then((m) => { console.log('imported', m.add());
  setTimeout(() => console.log('timer'));
  import('./data/counter.js').then((again) => console.log('again', again === m));
  Promise.resolve().then(() => console.log('microtask'));
});
import('lodash').catch((e) => console.log(e.name));
Promise.resolve().then(() => console.log('promise'));
