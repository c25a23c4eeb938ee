import { Job } from './types';
import { bump } from './stats';

export let count = 0;
export default class {
  async add({ name, priority }: Job) {
    count++;
    bump();
    console.log(`LOG added ${name} at ${priority}`);
  }
}
