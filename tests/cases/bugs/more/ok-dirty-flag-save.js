// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const doc = { text: '', saved: '', saving: false };
async function save() {
  if (doc.saving) return;
  doc.saving = true;
  while (doc.saved !== doc.text) { const text = doc.text; await sleep(20); doc.saved = text; }
  doc.saving = false;
}
for (const [ms, text] of [[0, 'a'], [10, 'ab'], [15, 'abc']]) setTimeout(() => { doc.text = text; save(); }, ms);
setTimeout(() => console.log(doc), 100);
