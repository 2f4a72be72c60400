// Standard error during a run: a progress bar if that is a terminal, and what a script prints.
import { clearLine, cursorTo } from 'node:readline';
import { SingleBar } from 'cli-progress';

// With `linewrap` it cuts a long line, and leaves the terminal's settings alone, so an interrupted run has none to put back.
const STYLE = { format: '[{bar}] {percentage}%, tick {value} of {total}, {eta_formatted} left', linewrap: true, clearOnComplete: true, forceRedraw: true };

export class Progress {
  private readonly bar: SingleBar | undefined;

  constructor(isWanted: boolean) {
    if (isWanted && process.stderr.isTTY && process.env.TERM !== 'dumb') this.bar = new SingleBar({ ...STYLE, barsize: 30, stream: process.stderr });
  }

  start(ticks: number): void {
    this.bar?.start(ticks, 0);
  }

  update(tick: number): void {
    this.bar?.update(tick);
  }

  print(line: string): void {
    if (this.bar?.isActive) {
      cursorTo(process.stderr, 0);
      clearLine(process.stderr, 0);
    }
    process.stderr.write(`${line}\n`);
  }

  stop(): void {
    this.bar?.stop();
  }
}
