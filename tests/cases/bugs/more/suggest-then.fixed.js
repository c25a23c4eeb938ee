// runtimes: node
const suggest = (text) => new Promise((resolve) => setTimeout(resolve, 120 - text.length * 40, [`${text}…`]));
const view = { items: [] };
const render = (items) => { view.items = items; };
let latest = 0;

function onInput(text) {
  const mine = ++latest;
  suggest(text).then((items) => {
    if (mine === latest) render(items);
  });
}

onInput('t');
setTimeout(onInput, 15, 'te');
setTimeout(() => console.log(view.items), 150);
