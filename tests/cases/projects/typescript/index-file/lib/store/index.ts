export * as actions from './actions';
export type { State } from './selectors';
export { default } from './create';
