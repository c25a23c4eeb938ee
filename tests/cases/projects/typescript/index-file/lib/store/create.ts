import { State } from '.';
export default function () {
  const state: State = { count: 0 };
  const listeners = new Set<(state: State) => void>();
  let queued = false;
  return {
    subscribe: (listener: (state: State) => void) => void listeners.add(listener),
    dispatch({ by }: { by: number }) {
      state.count += by;
      if (!queued) queueMicrotask(() => listeners.forEach((l) => l(state)));
      queued = true;
    },
  };
}
