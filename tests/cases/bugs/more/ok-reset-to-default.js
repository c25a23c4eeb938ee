// runtimes: node
const settings = { volume: 5 };
const initial = settings.volume;
setTimeout(() => { settings.volume = 9; }, 10);
setTimeout(() => { settings.volume = initial; console.log(settings.volume); }, 30);
