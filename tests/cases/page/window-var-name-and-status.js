// runtimes: browser
var name = 1, status = 2, length = 3; var top = 4; var event = 5; var origin = 6;
console.log(typeof name, typeof status, length, top === window, event, origin);
function close() { return 'mine'; } let open = 1; const screen = 2; console.log(close(), open, screen);
