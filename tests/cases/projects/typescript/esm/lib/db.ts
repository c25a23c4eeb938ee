export type Row = { id: number };
export async function connect() {
  return {
    query: async (): Promise<Row[]> => [{ id: 1 }],
    async [Symbol.asyncDispose]() { console.log('LOG closed'); },
  };
}
