// runtimes: node node10 browser
function F() { const get = async () => { await 0; return [new.target === F, arguments.length, this instanceof F].join(); }; get().then(console.log); }
new F(1, 2); F(); function g(a, b = arguments.length) { a = 5; return arguments[0] + b; } console.log(g(1));
