// runtimes: node
import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';

const tenant = new AsyncLocalStorage();
const bus = new EventTarget();
function onPaid() {
  console.log(`receipt for ${tenant.getStore()?.name}`);
}

tenant.run({ name: 'acme' }, () => {
  bus.addEventListener('paid', AsyncResource.bind(onPaid));
});
setTimeout(() => bus.dispatchEvent(new Event('paid')), 10);
