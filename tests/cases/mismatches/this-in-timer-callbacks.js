// runtimes: node
setTimeout(function () {
  console.log(this.constructor.name, this._idleTimeout, this._repeat, this._timerArgs, typeof this._idleStart);
  setImmediate(function () {
    console.log(this.constructor.name, this.hasRef());
    process.nextTick(function () { console.log(this === globalThis); });
  });
}, 2);
