import { userName } from './api.js';
export const greet = async () => `hello ${await userName()}`;
