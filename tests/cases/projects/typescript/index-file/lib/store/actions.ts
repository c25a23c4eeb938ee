export const add = (by: number) => ({ type: 'add', by }) as const;
