import { charge } from './billing';

console.log('LOG orders loaded');
export const PRICE = 5;
export async function placeOrder(count: number) { return `charged ${await charge(count)}`; }
