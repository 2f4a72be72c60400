// The points at which contacts press on the bodies of a model.
import type { Body, BodyContact, PlacedShape } from '../../../index';
import { readContactPoints } from '../../../inside';
import type { Rig } from '../rig';

export class Pressures {
  private readonly lists = new Map<Body, BodyContact[]>();
  private readonly owners = new Map<PlacedShape, number>();

  constructor(private readonly rig: Rig) {
    const counts = new Map<Body, number>();
    rig.members.forEach(({ body, model }, owner) => {
      let count = counts.get(body) ?? 0;
      for (const { shape } of model.geoms) if (shape) this.owners.set(body.shapes[count++], owner);
      counts.set(body, count);
    });
  }

  /** They are found once, until `forget`. */
  on(body: Body): readonly BodyContact[] {
    const list = this.lists.get(body) ?? (body.removed ? [] : readContactPoints(this.rig.world, body));
    this.lists.set(body, list);
    return list;
  }

  /** The index of the model's body that it presses on, or −1 if that shape is not of the model. */
  ownerOf({ shape }: BodyContact): number {
    return this.owners.get(shape) ?? -1;
  }

  forget(): void {
    if (this.lists.size > 0) this.lists.clear();
  }
}
