import { createActor, createMachine, fromPromise, toPromise } from 'xstate';

const actor = createActor(createMachine({
  initial: 'loading',
  states: {
    loading: { invoke: { src: fromPromise(async () => 1), onDone: 'shown' } },
    shown: { after: { 20: 'gone' } },
    gone: { type: 'final' },
  },
}));
actor.subscribe((state) => console.log(`LOG ${state.value}`));
await toPromise(actor.start());
console.log('LOG done');
