// runtimes: node
let started = false;
let starts = 0;
const migrate = (done) => setTimeout(() => { starts++; done(); }, 15);
function ensureStarted(done) {
  if (!started) {
    migrate(() => {
      started = true;
      done();
    });
  } else {
    done();
  }
}
ensureStarted(() => {});
ensureStarted(() => setTimeout(() => console.log(starts), 30));
