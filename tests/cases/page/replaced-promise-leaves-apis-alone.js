// runtimes: browser
const later = (async () => {
  await null;
  console.log(await new Response('body').text());
  console.log(await scheduler.postTask(() => 'task'));
})();
window.Promise = class {
  constructor() { console.log('mine'); }
  static resolve() { console.log('my resolve'); }
};
window.Map = window.Set = function () { console.log('my collection'); };
const button = document.body.appendChild(document.createElement('button'));
button.addEventListener('click', () => console.log('clicked'));
button.click();
