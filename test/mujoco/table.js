import { afterAll } from 'vitest';

const format = (value) => (typeof value !== 'number' ? value : value !== 0 && Math.abs(value) < 1e-3 ? value.toExponential(1) : String(+value.toFixed(4)));

/** Returns a function that adds a row. The table is printed after the tests round it, whether they pass or not. */
export function tableOf(title) {
  const rows = [];
  afterAll(() => {
    if (rows.length === 0) return;
    const columns = [...new Set(rows.flatMap(Object.keys))];
    const grid = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((label) => format(row[label] ?? '')))];
    const widths = columns.map((_, i) => Math.max(...grid.map((line) => line[i].length)));
    process.stdout.write(`\n${title}\n\n${grid.map((line) => `| ${line.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |\n`).join('')}\n`);
  });
  return (row) => rows.push(row);
}
