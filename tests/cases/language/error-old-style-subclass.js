// runtimes: node node10 browser
function Old(m) { this.message = m; this.name = 'Old'; Error.captureStackTrace(this, Old); } Old.prototype = Object.create(Error.prototype);
Promise.reject(new Old('m')).catch((e) => console.log(e instanceof Error, String(e), e.stack.split('\n')[0]));
function Bare() {} Bare.prototype = Object.create(Error.prototype); console.log(new Bare().stack, 'stack' in Error.prototype);
