// runtimes: node
const store = { visits: 0 };
const read = (key, done) => setTimeout(() => done(null, store[key]), 10);
const write = (key, value, done) => setTimeout(() => { store[key] = value; done(null); }, 10);

function countVisit(done) {
  read('visits', (error, visits) => {
    write('visits', visits + 1, done);
  });
}

countVisit(() => countVisit(() => console.log(store.visits)));
