/** Pixels by which a click may slip. A finger rolls as it presses. */
const SLIP = { mouse: 5, touch: 10 };
/** Pixels by which a press may miss. A finger hides what it aims at. */
const REACH = { mouse: 4, touch: 14 };

const kindOf = ({ pointerType }: PointerEvent): 'mouse' | 'touch' => (pointerType === 'touch' ? 'touch' : 'mouse');

export const reachOf = (press: PointerEvent): number => REACH[kindOf(press)];

/** Whether the pointer has gone far enough from a press to make it a drag, and not a click. */
export const isDrag = (press: PointerEvent, { clientX, clientY }: PointerEvent): boolean =>
  Math.hypot(clientX - press.clientX, clientY - press.clientY) >= SLIP[kindOf(press)];
