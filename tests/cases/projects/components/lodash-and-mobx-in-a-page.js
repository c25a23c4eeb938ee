import { debounce } from 'lodash';
import throttle from 'lodash/throttle';
import { autorun, makeAutoObservable } from 'mobx';
import axios from 'axios';

const store = makeAutoObservable({ width: 0, grow() { this.width++; } });
autorun(() => console.log(`LOG width ${store.width}`), { scheduler: queueMicrotask.bind(window) });
window.addEventListener('resize', throttle(() => store.grow(), 60));
window.addEventListener('resize', debounce(() => console.log(`LOG settled in ${process.env.NODE_ENV}`), 200));
for (let i = 0; i < 3; i++) window.dispatchEvent(new Event('resize'));
axios.get('/x', { signal: AbortSignal.abort() }).catch((error) => console.log(`LOG ${error.code}`));
