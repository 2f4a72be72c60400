// The process in which `tautline env` runs a task of the user's. index.ts says why.
import { createWriteStream, fstatSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';
import { serve } from './serve';

const REPLIES = 3;

// A file's stream cannot wait for a pipe that is full. This wraps the pipe, and connects to nothing.
const stats = fstatSync(REPLIES);
const output: Writable = stats.isFIFO() || stats.isSocket() ? new Socket({ fd: REPLIES, readable: false }) : createWriteStream('', { fd: REPLIES });
// A reply's error reaches the callback of its write, and nobody needs to read what the task prints.
for (const stream of [output, process.stdout, process.stderr] as Writable[]) stream.on('error', () => undefined);

await serve(process.argv[2], output);
