// runtimes: browser
Promise.reject(new Error('early'));
onunhandledrejection = (e) => { console.log('unhandled', e.reason.message, document.readyState); e.preventDefault(); };
document.addEventListener('DOMContentLoaded', async () => { console.log('DOMContentLoaded'); throw new Error('listener'); });
onload = () => { console.log('load'); setTimeout(() => console.log('timer')); };
