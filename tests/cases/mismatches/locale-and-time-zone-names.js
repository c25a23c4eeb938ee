// runtimes: node
const when = new Date(Date.UTC(2020, 0, 2, 3, 4, 5));
console.log(when.toLocaleTimeString(), when.toLocaleDateString(), when.toString(), when.toTimeString());
console.log(when.toLocaleTimeString('en-US', { hour12: false }), (1234.5).toLocaleString(), new Date('2020/1/2 3:04').getTime());
console.log(new Date('Jan 2, 2020').getTime(), new Date('2020-01-02 03:04:05').getTime(), new Date('nope'));
