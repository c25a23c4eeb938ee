import { PRICE } from './orders';

console.log('LOG billing loaded');
export const charge = async (count: number) => count * PRICE;
