export { Job, Priority } from './types';
export * from './queue';
export { default } from './queue';
export * as stats from './stats';
export { default as retry } from './retry';
