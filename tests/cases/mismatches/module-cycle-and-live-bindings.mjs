// runtimes: node
import * as self from './module-cycle-and-live-bindings.mjs';
try { console.log(self.late); } catch (error) { console.log(error.name, error.message); }
export let late = 1;
console.log(self);
await import('node:nothing').catch((error) => console.log(error.code, error.message));
await import('data:text/javascript,throw 1').catch(console.log);
await import('data:text/javascript,import { no } from "node:fs"').catch((error) => console.log(error.name, error.message));
try { require('fs'); } catch (error) { console.log(error.message); }
