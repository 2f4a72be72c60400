// What stops a command, as its user is told.
import { getSystemErrorMap } from 'node:util';

const BAD_FILE = 1;
export const BAD_USAGE = 2;

/** Its message says all, so it is shown with no stack. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode = BAD_FILE,
  ) {
    super(message);
  }
}

export const wrongUsage = (message: string): Failure => new Failure(`error: ${message}`, BAD_USAGE);

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** A pipe from another Node program is a socket, which is reset. */
export const isClosedPipe = (error: unknown): boolean => codeOf(error) === 'EPIPE' || codeOf(error) === 'ECONNRESET';

/** Any error as a failure of `subject`. The system's own message would name a call, and perhaps a temporary file. */
export function failureOf(subject: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno)?.[1];
  return new Failure(`${subject}: ${reason === undefined ? message : `${reason}.`}`);
}

export function report(error: unknown): void {
  console.error(error instanceof Failure ? error.message : error);
  process.exitCode = error instanceof Failure ? error.exitCode : BAD_FILE;
}
