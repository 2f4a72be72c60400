// Aerodynamics. The air presses on each triangle along its normal n, as on a flat plate: by ½·ρ·drag·area·|u|·(u·n), with u the
// velocity of the air relative to it. The part along u is drag, and the rest is lift. A little friction acts along it too.
import { Demand, request } from '../../islands/substeps';
import { cross, Matrix, unitAxis } from '../../math/rotation';
import { most } from '../../math/scalar';
import { add, addScaled, lengthOf, scale, sub, xOf, yOf, zOf } from '../../math/vector';
import { takeArray } from '../../memory/scratch';
import { itemAt } from '../../memory/tables';
import { traitsAt } from '../../state/node';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';
import { Cloth } from './cloth';

/** Kilograms per cubic metre, at sea level and 15 °C. */
const AIR_DENSITY = 1.225;
/** The coefficient of friction along the cloth, as a share of its drag. Without it, a flag that lay exactly along the wind would not lift. */
const SKIN_FRICTION_SHARE: f32 = 0.03;

/** Finds each vertex's drag matrix. Normals and air speeds are held constant through the interval. */
export function findDrags(batch: Batch, cloth: Cloth): void {
  const deformable = cloth.deformable;
  const wind = settings().wind;
  // A third of each triangle goes to each corner, and a cross product is twice its area.
  const coefficient = ((0.5 * AIR_DENSITY * deformable.drag * batch.h) / 6) as f32;
  cloth.drags = takeArray<Matrix>(deformable.vertices);
  for (let triangle = 0; triangle < deformable.triangles; triangle++) {
    const cell = deformable.cellAt(triangle);
    const normal = cross(sub(cloth.startOf(cell.b), cloth.startOf(cell.a)), sub(cloth.startOf(cell.c), cloth.startOf(cell.a)));
    const area = lengthOf(normal) + 1e-18;
    const velocities = add(add(batch.velocity(cloth.slotOf(cell.a)), batch.velocity(cloth.slotOf(cell.b))), batch.velocity(cloth.slotOf(cell.c)));
    const rate = coefficient * area * lengthOf(addScaled(wind, velocities, -1 / (3 as f32)));
    const unit = scale(normal, 1 / area);
    const pressing = scale(unit, rate * (1 - SKIN_FRICTION_SHARE));
    for (let corner = 0; corner < 3; corner++) {
      const drag = itemAt<Matrix>(cloth.drags, cell.corner(corner));
      drag.u = add(drag.u, addScaled(scale(pressing, xOf(unit)), unitAxis(0), rate * SKIN_FRICTION_SHARE));
      drag.v = add(drag.v, addScaled(scale(pressing, yOf(unit)), unitAxis(1), rate * SKIN_FRICTION_SHARE));
      drag.w = add(drag.w, addScaled(scale(pressing, zOf(unit)), unitAxis(2), rate * SKIN_FRICTION_SHARE));
    }
  }
  let worst: f32 = 0;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const drag = itemAt<Matrix>(cloth.drags, vertex);
    const share = drag.trace * cloth.inverseMassOf(vertex);
    worst = most(worst, share);
    // The air can bring a vertex to the wind's speed and no further, however light the vertex is.
    for (let i = 0; i < 3; i++) drag.setColumn(i, scale(drag.column(i), cloth.inverseMassOf(vertex) / most(share, 1)));
  }
  request(traitsAt(deformable.leader), Demand.Link, batch.multiplier * worst);
}

export function applyWind(batch: Batch, cloth: Cloth): void {
  const wind = settings().wind;
  for (let vertex = 0, count = cloth.deformable.vertices; vertex < count; vertex++) {
    const slot = cloth.slotOf(vertex);
    batch.addFiniteVelocity(slot, itemAt<Matrix>(cloth.drags, vertex).times(sub(wind, batch.velocity(slot))));
  }
}
