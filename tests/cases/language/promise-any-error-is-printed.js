// runtimes: node
Promise.any([Promise.reject(1), Promise.reject('two')]).catch((e) => {
  console.log(Object.getOwnPropertyNames(e), Object.keys(e), e.errors);
  console.log(e.stack);
  console.log(e);
});
