// runtimes: node node10
const crypto = require('crypto');
for (const args of [['a', 'b', 0, 8, 'sha1', () => {}], ['a', 'b', 1, 8, 'nope', () => {}], ['a', 'b', 1, 8, 'sha1']]) {
  try { crypto.pbkdf2(...args); console.log('accepted'); } catch (e) { console.log(e.code); }
}
const h = crypto.createHash('sha1'); h.digest();
try { h.update('x'); } catch (e) { console.log(e.code, e.message); }
try { crypto.randomBytes(-1); } catch (e) { console.log(e.code); }
