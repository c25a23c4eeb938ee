export { ReadStream as Read } from 'fs';
import * as all from 'fs';
export { all };
