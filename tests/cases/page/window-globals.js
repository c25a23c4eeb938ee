// runtimes: browser
var name = 42; console.log(typeof name, this === window, self === globalThis, typeof process, typeof setImmediate, typeof require, typeof global);
function f() { return this.name; } console.log(f(), window.length, typeof fetch, window instanceof Window, window instanceof EventTarget);
console.log(setTimeout(function (a) { console.log(this === window, a); }, 0, 'arg'), requestAnimationFrame(() => {}), requestIdleCallback(() => {}));
localStorage.clear(); localStorage.a = 1; localStorage.setItem('b', {});
console.log(localStorage.length, localStorage.getItem('a'), localStorage.b, localStorage.getItem('c'), localStorage.c, Object.keys(localStorage).sort().join());
localStorage.clear();
console.log(document.currentScript.tagName, document.body.children.length, document.visibilityState, 'requestIdleCallback' in window, typeof navigator.userAgent);
for (const bad of [() => requestAnimationFrame(1), () => queueMicrotask(), () => new MutationObserver(), () => postMessage(() => {}), () => setTimeout(), () => ({ setTimeout }).setTimeout(() => {})]) try { bad(); } catch (e) { console.log(e.name); }
