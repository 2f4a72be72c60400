// How constraints give way in joint space (../solver/joint-space/), and the materials of shapes there. The names are those of MuJoCo's model.
import { NONE, recordAt, table, TableId } from '../memory/tables';
import { Collider } from './collider';

@unmanaged
export class Softness {
  /** A time constant and a damping ratio or, if not above 0, minus a stiffness and minus a damping. */
  solref0: f64;
  solref1: f64;
  /** The impedance at no error and from `width` on, and the midpoint and the power of the curve between. All 0 if there is no softness. */
  solimp0: f64;
  solimp1: f64;
  solimp2: f64;
  solimp3: f64;
  solimp4: f64;
  /** The distance at which a contact or a limit begins to act. */
  margin: f64;

  @inline
  get isGiven(): bool {
    return this.solimp0 != 0;
  }
}

/**
 * The Materials table is a copy of a world's options, which the bridge writes. Record 0 is for shapes with no material. After the materials
 * come the laws of pairs of them, in the same record.
 */
@unmanaged
export class Material extends Softness {
  /** Against sliding along two tangents, spinning, and rolling about the tangents. A material's sliding friction is that of its shape. */
  friction0: f64;
  friction1: f64;
  friction2: f64;
  friction3: f64;
  friction4: f64;
  solmix: f64;
  /** From the centre of mass, in the body's frame: where the body's inverse mass is taken. */
  centreX: f64;
  centreY: f64;
  centreZ: f64;
  condim: i32;
  priority: i32;
  /** The list of the pairs in which a material is the lower, and a pair's other material. */
  nextPair: i32;
  partner: i32;
}

// @inline
export function materialAt(id: i32): Material {
  return recordAt<Material>(TableId.Materials, id);
}

/** NONE also if the world has no such material. */
// @inline
export function materialOf(collider: Collider): i32 {
  return collider.material <= table(TableId.Materials).count ? collider.material : NONE;
}

/** The law that was given for this pair of shapes, or NONE. */
export function pairLawOf(a: Collider, b: Collider): i32 {
  const lower = min(materialOf(a), materialOf(b));
  if (lower == NONE) return NONE;
  let id = materialAt(lower).nextPair;
  while (id != NONE && materialAt(id).partner != max(a.material, b.material)) id = materialAt(id).nextPair;
  return id;
}

/** Whether two shapes meet as in MuJoCo: where they are, and not where they are about to be. */
// @inline
export function haveMaterials(a: Collider, b: Collider): bool {
  return a.material != NONE && materialOf(a) != NONE && materialOf(b) != NONE;
}

export function reserveMaterials(materials: i32, pairs: i32): void {
  table(TableId.Materials).reserve(materials + pairs + 1);
  table(TableId.Materials).count = materials;
}
