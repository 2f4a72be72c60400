// The touches that listeners have been told of, as a cache holds them.
import { NONE } from '../../bridge/kernel';
import { impossible } from '../../bridge/state/tables';
import { BodyEntry } from '../../world/bodies/entry';
import { type PlacedShape, shownShapes } from '../../world/bodies/shapes';
import type { SavedTouches } from '../../world/events/touches';
import type { NodeEntry } from '../../world/node-entry';
import type { Fields } from './fields';

type TouchFields = Pick<Fields, 'watched' | 'touches' | 'doubtful'>;

const NO_SHAPE = -1;

const shapesOf = (end: NodeEntry | null): readonly PlacedShape[] => (end instanceof BodyEntry ? shownShapes(end.state.shapes) : []);

/** A touch may name a shape that its body no longer has. Those are added to `former`. */
export function touchesToFields({ watched, touches, doubtful }: SavedTouches, former: PlacedShape[]): TouchFields {
  const formerPlaces = new Map<PlacedShape, number>();
  function placeOf(end: NodeEntry | null, shape: PlacedShape | undefined): number {
    if (!shape) return NO_SHAPE;
    const index = shapesOf(end).indexOf(shape);
    if (index < 0 && !formerPlaces.has(shape)) formerPlaces.set(shape, NO_SHAPE - former.push(shape));
    return index < 0 ? (formerPlaces.get(shape) as number) : index;
  }
  const keyOf = ({ a, b, sensor }: SavedTouches['doubtful'][number]): string => `${a.id},${b?.id},${sensor}`;
  const indices = new Map(doubtful.length > 0 ? touches.map((touch, index) => [keyOf(touch), index]) : []);
  return {
    watched,
    touches: touches.map(({ a, b, shapeA, shapeB, ...rest }) => ({
      ...rest,
      a: a.id,
      b: b?.id ?? NONE,
      shapeA: placeOf(a, shapeA),
      shapeB: placeOf(b, shapeB),
    })),
    doubtful: doubtful.map((touch) => indices.get(keyOf(touch)) as number),
  };
}

export function touchesFromFields(fields: TouchFields, ends: ReadonlyMap<number, NodeEntry>, former: readonly (PlacedShape | undefined)[]): SavedTouches {
  const shapeAt = (end: NodeEntry | null, place: number): PlacedShape | undefined => (place < NO_SHAPE ? former[NO_SHAPE - 1 - place] : shapesOf(end)[place]);
  const touches = fields.touches.map((touch, index) => {
    const [a, b] = [ends.get(touch.a), touch.b === NONE ? null : ends.get(touch.b)];
    if (!a || b === undefined || a === b || (touch.sensor !== 0 && !(a instanceof BodyEntry && b))) throw impossible('a touch whose ends do not fit', index);
    return { ...touch, a, b, shapeA: shapeAt(a, touch.shapeA), shapeB: shapeAt(b, touch.shapeB) };
  });
  return { watched: fields.watched, touches, doubtful: fields.doubtful.flatMap((index) => touches[index] ?? []) };
}
