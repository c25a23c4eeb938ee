namespace Orders.Flow {
  export enum Step { New = 'NEW', Paid = 'PAID' }
  export let current = Step.New;
  export async function pay() { await null; current = Step.Paid; }
}
namespace Orders { export const describe = () => `order is ${Flow.current}`; }
import Flow = Orders.Flow;
Flow.pay().then(() => console.log(`LOG ${Orders.describe()}`));
process.nextTick(() => console.log(`LOG tick: ${Orders.describe()}`));
console.log(`LOG ${Orders.describe()}`);
