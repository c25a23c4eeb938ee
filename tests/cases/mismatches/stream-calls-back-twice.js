// runtimes: node
const { Writable, Readable, Transform } = require('stream');
const tell = (error) => console.log(error.code, error.message);
new Writable({ write(_, __, done) { done(); done(); } }).on('error', tell).write('a');
const over = new Readable({ read() {} }).on('error', tell);
over.push(null); over.push('late');
new Readable({ read() { this.push(5); } }).on('error', tell).resume();
new Readable().on('error', tell).resume();
try { new Transform().end('a'); } catch (error) { tell(error); }
try { new Writable({ write() {} }).write(null); } catch (error) { tell(error); }
new Writable({ write() {} }).on('error', tell).pipe(over);
