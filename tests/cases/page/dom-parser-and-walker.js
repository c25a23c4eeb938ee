// runtimes: browser
const doc = new DOMParser().parseFromString('<title>T</title><p>one <b>two</b></p><!--c--><script>console.log("no")<\/script>', 'text/html');
console.log(doc.title, doc.body.children.length, doc.querySelector('b').ownerDocument === doc);
const walker = document.createTreeWalker(doc.body.firstChild, NodeFilter.SHOW_TEXT);
while (walker.nextNode()) console.log(walker.currentNode.data);
document.body.append(doc.querySelector('p')); console.log(document.querySelector('p').ownerDocument === document);
