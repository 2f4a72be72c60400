import { expect, it } from 'vitest';
import { PATIENCE, runTicks } from './gallery.js';
import { enter, openWith, soon, usePlayground, valueOf } from './playground.js';

usePlayground();

it('the panel sets a character walking, and shows that it stands', { timeout: PATIENCE }, async () => {
  const page = await openWith('walk.yaml', 'world: { ground: true }\ncharacters:\n  - { name: hero }\n');
  await page.locator('#list').selectOption({ label: 'hero' });
  await enter(page, 'walk, m/s x', 2);
  await runTicks(page, 60);
  expect((await valueOf(page, 'hero', 'position')).x).toBeCloseTo(2, 1);
  await soon(() => page.getByLabel('on the ground').inputValue()).toBe('yes');
});
