export default <T>(work: () => Promise<T>) => work().catch(work);
