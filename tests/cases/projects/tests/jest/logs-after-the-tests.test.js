function saveInBackground(name) {
  Promise.resolve().then(() => console.log(`LOG queued ${name}`));
  setTimeout(() => console.log(`LOG saved ${name}`), 300);
}
test('first', () => saveInBackground('a'));
test('second', () => saveInBackground('b'));
