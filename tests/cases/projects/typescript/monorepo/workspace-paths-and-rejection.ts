import { AppError, Code } from '@acme/errors';
import settings, { timeoutMs } from '~/settings.json';

class Timeout extends AppError {
  constructor(public readonly ms: number) {
    super(Code.Timeout, `after ${ms} ms`);
  }
}
setTimeout(async () => {
  throw new Timeout(timeoutMs);
}, settings.timeoutMs);
process.on('exit', (code) => console.log(`LOG exit ${code}`));
