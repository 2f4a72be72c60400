// Writes a file whole or not at all.
import { lstatSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { open, rename, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { newDraftIn, removeAbandonedDrafts } from './drafts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** What a link leads to, which need not exist yet. */
function targetOf(path: string): string {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

/** The text goes to a new file beside the target, which takes its place at the end. `mode` is that of the file that it replaces. */
export async function replaceFile(path: string, chunks: AsyncIterable<string>, mode?: number): Promise<void> {
  const target = targetOf(path);
  await removeAbandonedDrafts(dirname(target));
  const draft = newDraftIn(dirname(target));
  const discard = (): void => rmSync(draft, { force: true });
  // Its listener is gone by then, so the signal ends the process as it would have.
  const onSignal = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, onSignal);
  try {
    const file = await open(draft, 'wx', mode);
    try {
      // Some file systems, such as FAT, have no modes.
      if (mode !== undefined) await file.chmod(mode).catch(() => undefined);
      await writeFile(file, chunks);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    discard();
  }
}
