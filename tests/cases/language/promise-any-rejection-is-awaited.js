// runtimes: node browser
(async () => {
  try { await Promise.any([Promise.reject(new Error('a')), Promise.reject(new TypeError('b'))]); }
  catch (e) { console.log(e instanceof AggregateError, e.message, e.errors.map(String).join()); }
  const [r] = await Promise.allSettled([Promise.any([])]);
  console.log(String(r.reason), new AggregateError([]).message === '', String(new AggregateError([1])), AggregateError.prototype.message === '');
  class Many extends AggregateError {}
  console.log(String(new Many([])), String(Reflect.construct(AggregateError, [[]])));
})();
