// runtimes: node browser
let pattern = 'yyyy-MM';
if (/(y+)/.test(pattern)) pattern = pattern.replace(RegExp.$1, '2020');
console.log(pattern, RegExp.lastMatch, `[${RegExp.$2}]`);
console.log('a-b'.replace(/(\w)-(\w)/, '$2-$1'), RegExp.$1, RegExp.$2);
