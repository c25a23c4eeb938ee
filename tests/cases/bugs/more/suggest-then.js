// runtimes: node
const suggest = (text) => new Promise((resolve) => setTimeout(resolve, 120 - text.length * 40, [`${text}…`]));
const view = { items: [] };
const render = (items) => { view.items = items; };

function onInput(text) {
  suggest(text).then((items) => {
    render(items);
  });
}

onInput('t');
setTimeout(onInput, 15, 'te');
setTimeout(() => console.log(view.items), 150);
