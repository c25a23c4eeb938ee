exports.done = false;
console.log('in b, a.done =', require('./a.js').done);
exports.done = true;
