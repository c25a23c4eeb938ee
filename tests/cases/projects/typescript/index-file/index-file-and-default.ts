import createStore, { actions, type State } from './lib/store';
import * as selectors from './lib/store/selectors';
import './lib/polyfill';

const store = createStore();
store.subscribe((state: State) => console.log(`LOG count ${selectors.count(state)}`));
store.dispatch(actions.add(2));
store.dispatch(actions.add(3));
console.log('LOG', Object.keys(selectors), typeof (Promise as any).sleep);
