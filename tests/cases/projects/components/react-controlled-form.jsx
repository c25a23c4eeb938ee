import * as React from 'react';
import { createRoot } from 'react-dom/client';
import { useDebounced } from './lib/use-debounced';

function Search() {
  const [text, setText] = React.useState('');
  const settled = useDebounced(text, 60);
  React.useEffect(() => console.log(`LOG settled '${settled}'`), [settled]);
  const submit = (event) => (event.preventDefault(), console.log(`LOG submit ${text}`));
  return (
    <form onSubmit={submit} style={{ padding: 4 }}>
      <input autoFocus value={text} onFocus={() => console.log('LOG focus')} onChange={(event) => setText(event.target.value.toUpperCase())} />
      <select defaultValue="b"><option>a</option><option>b</option></select>
      <svg viewBox="0 0 1 1"><path d="M0 0" /></svg>
      <button type="submit">Go</button>
    </form>
  );
}
createRoot(document.body.appendChild(document.createElement('div'))).render(<Search />);
setTimeout(() => {
  const input = document.querySelector('input');
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, 'lamp');
  input.dispatchEvent(new Event('input', { bubbles: true }));
  console.log(`LOG typed ${input.value} ${document.querySelector('select').value}`);
  document.querySelector('button').click();
}, 200);
