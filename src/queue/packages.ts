import { InputError } from '../errors.js';

/** Awaits the import of a module that needs the queue's packages, which are not installed with chaselab. */
export async function withPackages<T>(loading: Promise<T>): Promise<T> {
  try {
    return await loading;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'ERR_MODULE_NOT_FOUND' || !/'(bullmq|ioredis)'/.test(message)) throw error;
    throw new InputError(
      '--queue needs two more packages. Install them where chaselab is installed (with --global, if it was):\n' +
        '  npm install bullmq@6 ioredis@6',
    );
  }
}
