// runtimes: node node10
const a = Buffer.from('héllo wörld');
const b = a.slice(0, 5); b[0] = 72;
console.log(a.toString(), a.length, a.indexOf('w'), a.toJSON().type, Buffer.compare(a, b));
console.log(Buffer.alloc(60, 'ab'), Buffer.from('aGk', 'base64'), Buffer.concat([a, b], 3));
try { a.readUInt32BE(12); } catch (e) { console.log(e.code, e.message); }
try { Buffer.from(5); } catch (e) { console.log(e.code, e.message); }
