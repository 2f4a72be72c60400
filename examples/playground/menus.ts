const MOVES = /^(Arrow\w+|Home|End|Page\w+|\S)$/u;

/**
 * Makes the keys that go through a closed menu open it. Most browsers would choose each option on the way, and here a
 * choice opens a text, ties two things or replaces a shape.
 */
export function openMenusByKey(): void {
  addEventListener('keydown', (event) => {
    const { target: menu, key, ctrlKey, metaKey, altKey } = event;
    if (!(menu instanceof HTMLSelectElement) || menu.size > 1 || !MOVES.test(key) || ctrlKey || metaKey || altKey) return;
    if (CSS.supports('selector(:open)') && menu.matches(':open')) return;
    event.preventDefault();
    try {
      menu.showPicker();
    } catch {
      // Not every browser or frame allows it. The space bar opens the menu there.
    }
  });
}
