// runtimes: node node10
const path = require('path');
console.log(path.win32.join('C:\\a', '..', 'b.txt'), path.win32.basename('C:\\x\\y.js', '.js'), path.posix.sep);
console.log(path.parse('/a/b.tar.gz'), path.relative('/a/b', '/a/c/d'), path.format({ dir: 'x', name: 'y', ext: '.z' }));
