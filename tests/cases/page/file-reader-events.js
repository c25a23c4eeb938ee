// runtimes: browser
const reader = new FileReader();
for (const type of ['loadstart', 'progress', 'load', 'loadend']) reader.addEventListener(type, () => console.log(type, reader.readyState, reader.result));
setTimeout(() => { reader.readAsText(new Blob(['abc'])); setTimeout(() => console.log('timer')); console.log(reader.readyState); }, 50);
