// runtimes: node
import('./data/type-twice/index.js');
