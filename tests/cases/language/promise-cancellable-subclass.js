// runtimes: node browser
class Task extends Promise { #no; constructor(run) { let no; super((a, b) => { no = b; run(a, b); }); this.#no = no; } cancel() { this.#no(new Error('cancelled')); } }
const t = new Task((ok) => setTimeout(ok, 10)); const u = t.then(() => 'ran');
u.catch((e) => console.log(u.constructor.name, e.message)); t.cancel();
console.log(Object.prototype.toString.call(t), Task.withResolvers().promise instanceof Task, Task.try(() => 1) instanceof Task);
