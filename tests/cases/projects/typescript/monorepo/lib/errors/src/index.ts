export const enum Code { Timeout = 'TIMEOUT' }
export abstract class AppError extends Error {
  protected constructor(readonly code: Code, message: string) {
    super(message);
    console.log(`LOG ${new.target.name} ${code} ${message}`);
  }
}
