import { Component, useEffect, useReducer } from 'react';
import { createPortal } from 'react-dom';
import { createRoot } from 'react-dom/client';

class Boundary extends Component {
  state = { error: null };
  static getDerivedStateFromError = (error) => ({ error });
  componentDidCatch(error) {
    console.log(`LOG caught ${error.message}`);
  }
  render() {
    return this.state.error ? 'failed' : this.props.children;
  }
}
function Modal() {
  const [clicks, click] = useReducer((n) => n + 1, 0);
  if (clicks) throw new Error('boom');
  useEffect(() => () => console.log('LOG unmounted'), []);
  return createPortal(<button onClick={click}>x</button>, document.body);
}
createRoot(document.body.appendChild(document.createElement('div'))).render(<div onClick={() => console.log('LOG bubbled')}><Boundary><Modal /></Boundary></div>);
setTimeout(async () => {
  document.querySelector('button').click();
  console.log(`LOG at once: ${document.body.textContent}`);
  await null;
  console.log(`LOG later: ${document.body.textContent}`);
}, 200);
