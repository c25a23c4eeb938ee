// runtimes: node node10 browser
const debounce = (f, ms) => { let t; return (...a) => { clearTimeout(t); t = setTimeout(f, ms, ...a); }; };
const d = debounce((v) => console.log('debounced', v), 50);
d(1); setTimeout(d, 20, 2); setTimeout(d, 120, 3);
let open = true; const th = (v) => { if (!open) return; open = false; console.log('throttled', v); setTimeout(() => { open = true; }, 60); };
th(1); setTimeout(th, 30, 2); setTimeout(th, 100, 3);
