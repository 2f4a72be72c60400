/**
 * Threads for large worlds, in Node and in cross-origin isolated pages. Start with {@link createThreadPool}.
 *
 * @packageDocumentation
 */
export type { ThreadPool } from '../index';
export { createThreadPool } from './create';
