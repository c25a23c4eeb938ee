console.log('quick'); Promise.resolve().then(() => console.log('promise from quick')); export let count = 0; export const bump = () => count++;
