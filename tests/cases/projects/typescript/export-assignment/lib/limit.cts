function limit(_most: number) {
  let last: Promise<unknown> = Promise.resolve();
  return <T,>(job: () => Promise<T>) => (last = last.then(job));
}
export = limit;
