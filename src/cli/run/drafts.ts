// The temporary files that outputs are written to. A process that is killed outright cannot remove its own, so the next run in that folder does.
import { createHash, randomUUID } from 'node:crypto';
import { lstat, readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';

/** Milliseconds. A run writes many times a second, so a draft that has not changed for a day has no writer, whichever machine made it. */
const LONGEST_SILENCE = 24 * 60 * 60 * 1000;
/** It has the machine and the process that write it. */
const DRAFT = /^\.tautline-([\da-f]{8})-(\d+)-[\da-f-]{36}\.tmp$/;

const thisMachine = (): string => createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

export const newDraftIn = (folder: string): string => join(folder, `.tautline-${thisMachine()}-${process.pid}-${randomUUID()}.tmp`);

function isRunning(pid: number): boolean {
  try {
    // The signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

async function removeIfAbandoned(folder: string, name: string): Promise<void> {
  const found = DRAFT.exec(name);
  if (!found) return;
  const path = join(folder, name);
  const isOrphan = found[1] === thisMachine() && !isRunning(Number(found[2]));
  if (isOrphan || performance.timeOrigin - (await lstat(path)).mtimeMs > LONGEST_SILENCE) await rm(path);
}

/** A draft that cannot be listed or removed, such as another user's, is no reason for this run to fail. */
export async function removeAbandonedDrafts(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(names.map((name) => removeIfAbandoned(folder, name)));
}
