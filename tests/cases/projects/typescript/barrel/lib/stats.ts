export let runs = 0;
export function bump() { runs += 1; }
