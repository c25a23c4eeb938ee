// runtimes: node node10 browser
class Bus { constructor() { this.l = []; } on(f) { this.l.push(f); return this; } emit() { this.l.forEach((f) => f()); console.log('emitted'); } async serial() { for (const f of this.l) await f(); console.log('serial'); } }
const b = new Bus().on(async () => { console.log(1); await 0; console.log(2); }).on(() => console.log(3)); b.emit(); b.serial();
