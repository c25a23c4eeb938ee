// runtimes: node
const totals = new Map();
const countWords = (text) => new Promise((resolve) => setTimeout(resolve, 15, text.split(' ').length));

function addChapter(book, text) {
  const before = totals.get(book) ?? 0;
  return countWords(text).then((words) => {
    totals.set(book, before + words);
  });
}

Promise.all([addChapter('a', 'one two'), addChapter('a', 'three four five')]).then(() => console.log(totals.get('a')));
