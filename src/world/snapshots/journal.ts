// What has happened outside a world's memory, in real time, so that a restore can undo it.
// Each entry points to the next, and the journal holds only the last. So the entries last just as long as a snapshot from before them.

export interface JournalEntry {
  readonly author: object;
  readonly note: unknown;
  next: JournalEntry | null;
}

export class Journal {
  private last: JournalEntry | null = null;

  /** Until the first snapshot, nothing could read a note. */
  get isKept(): boolean {
    return this.last !== null;
  }

  /** The present place, for `notesSince`. */
  mark(): JournalEntry {
    return (this.last ??= { author: this, note: null, next: null });
  }

  add(author: object, note: unknown): void {
    if (this.last) this.last = this.last.next = { author, note, next: null };
  }
}

/** Oldest first. */
export function notesSince(mark: JournalEntry, author: object): unknown[] {
  const notes = [];
  for (let entry = mark.next; entry; entry = entry.next) if (entry.author === author) notes.push(entry.note);
  return notes;
}
