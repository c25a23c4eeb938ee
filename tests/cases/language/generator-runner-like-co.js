// runtimes: node node10 browser
function run(gen) {
  return new Promise((resolve, reject) => {
    const it = gen();
    const step = (key, arg) => { let r; try { r = it[key](arg); } catch (e) { return reject(e); }
      r.done ? resolve(r.value) : Promise.resolve(r.value).then((v) => step('next', v), (e) => step('throw', e)); };
    step('next');
  });
}
run(function* () { console.log(yield 1); try { yield Promise.reject('r'); } catch (e) { console.log(e); } return yield 3; }).then(console.log);
(async () => { console.log(await 'n1'); console.log(await 'n2'); })();
