// runtimes: browser
const make = (parent) => parent.appendChild(document.createElement('div'));
const outer = make(document.body), kid = make(outer), other = make(outer);
const options = { subtree: true, attributes: true };
const show = (name) => (records) => console.log(name, records.map((it) => it.attributeName).join());
const first = new MutationObserver((records) => { show('first')(records); kid.setAttribute('during-' + records.length, ''); });
const second = new MutationObserver(show('second'));
first.observe(outer, options);
second.observe(outer, options);
kid.remove();
kid.setAttribute('a', '');
setTimeout(() => {
  other.remove();
  second.observe(outer, options);
  other.setAttribute('b', '');
});
