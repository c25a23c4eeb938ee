import { placeOrder } from './lib/orders';

async function main() {
  console.log(`LOG ${await placeOrder(2)}`);
}
if (require.main === module) main().finally(() => console.log(`LOG in ${__dirname.endsWith('cycle')}`));
