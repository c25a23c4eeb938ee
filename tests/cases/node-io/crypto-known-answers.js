// runtimes: node node10
const crypto = require('crypto');
for (const name of ['md5', 'sha1', 'sha256', 'sha512']) console.log(crypto.createHash(name).update('a').update(Buffer.from('bc')).digest('base64'));
console.log(crypto.createHmac('sha256', 'key').update('text').digest('hex'));
console.log(crypto.pbkdf2Sync('pw', 'salt', 10, 40, 'sha1').toString('hex'), crypto.randomBytes(5).length);
crypto.pbkdf2('pw', 'salt', 200000, 4, 'sha512', () => console.log('slow key'));
crypto.pbkdf2('pw', 'salt', 1, 4, 'sha512', (error, key) => console.log('quick key', error, key));
try { crypto.createHash('nothing'); } catch (error) { console.log(error.message); }
