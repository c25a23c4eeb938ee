export interface State { count: number }
export const count = ({ count }: State) => count;
export function doubled(state: State) { return count(state) * 2; }
export const alpha = 1;
