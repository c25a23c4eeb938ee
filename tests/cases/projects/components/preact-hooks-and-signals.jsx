/** @jsxImportSource preact */
import { batch, effect, signal } from '@preact/signals';
import { render } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';

const count = signal(0);
effect(() => console.log(`LOG signal ${count.value}`));
function Count() {
  useLayoutEffect(() => console.log(`LOG layout ${count.value}`));
  useEffect(() => console.log(`LOG effect ${count.value}`));
  return <p>{count.value}</p>;
}
render(<Count />, document.body.appendChild(document.createElement('div')));
setTimeout(() => {
  batch(() => (count.value++, count.value++));
  console.log(`LOG page ${document.querySelector('p').textContent}`);
}, 250);
