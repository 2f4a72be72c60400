// Tells pages that the file has changed, by server-sent events.
import { watchFile } from 'node:fs';
import type { ServerResponse } from 'node:http';

/** Milliseconds. Polling the path, unlike watching the file, survives a save by rename, and works through links and on network drives. */
const POLL_INTERVAL = 100;

export class Changes {
  private readonly pages = new Set<ServerResponse>();

  watch(path: string): void {
    watchFile(path, { interval: POLL_INTERVAL }, () => {
      for (const page of this.pages) page.write('data: changed\n\n');
    });
  }

  tell(page: ServerResponse): void {
    page.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
    if (page.req.method === 'HEAD') return void page.end();
    this.pages.add(page);
    page.on('close', () => this.pages.delete(page));
  }
}
