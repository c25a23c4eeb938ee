// runtimes: browser
const list = document.body.appendChild(document.createElement('ul'));
list.innerHTML = '<li>a</li><li>b</li>';
const tell = (r) => [r.type, r.addedNodes.length, r.removedNodes.length, r.attributeName, r.oldValue, r.previousSibling?.nodeName].join(':');
new MutationObserver((records) => records.forEach((r) => console.log(tell(r)))).observe(list, { childList: true, subtree: true, attributeOldValue: true, characterDataOldValue: true });
list.firstChild.firstChild.appendData('!');
list.lastChild.replaceWith('x', 'y');
list.normalize();
list.classList.remove('none');
list.classList.toggle('on');
list.style.color = 'red';
list.style.color = 'red';
list.append(list.firstChild);
list.lastChild.outerHTML = '<b></b><i></i>';
list.replaceChildren(list.firstChild);
list.firstChild.splitText(1);
list.textContent = '';
list.textContent = '';
