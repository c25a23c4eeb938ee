import { seen } from './registry';
import { shout } from './plain';

export const name = 'plugin';
export default async function () {
  seen.push(shout(name));
  return seen.length;
}
