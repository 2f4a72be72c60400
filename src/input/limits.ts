import { MOST_COORDINATE, MOST_SPEED, MOST_SPIN, MOST_TERMS } from '../kernel/state/limits';

/** What one world accepts. A call that would pass a limit throws a `RangeError` and changes nothing. */
export interface Limits {
  /** The most particles. */
  readonly particles: number;
  /** The most constraints. */
  readonly constraints: number;
  /** The most bodies. */
  readonly bodies: number;
  /** The most joints. */
  readonly joints: number;
  /** The most couplings. */
  readonly couplings: number;
  /** The most terms in one coupling. */
  readonly termsPerCoupling: number;
  /** The most shapes in one body. */
  readonly shapesPerBody: number;
  /** The most triangles in one surface. */
  readonly trianglesPerSurface: number;
  /** The most cells that {@link softSolid} fills one mesh with. */
  readonly cellsPerSolid: number;
  /** The most triangles in one mesh shape. It may have three times as many vertices, and a hull as many points. */
  readonly trianglesPerMesh: number;
  /** The most heights along each side of a height field. */
  readonly heightfieldSide: number;
  /** The largest coordinate or length, in metres. A particle that reaches it stops there. */
  readonly coordinate: number;
  /** The highest speed, in metres per second. */
  readonly speed: number;
  /** The highest angular speed, in radians per second. */
  readonly spin: number;
  /** The least radius or edge, in metres. */
  readonly leastSize: number;
  /** The least mass, in kilograms. */
  readonly leastMass: number;
  /** The largest mass, in kilograms. */
  readonly mass: number;
}

/** The limits of every world. They are set well above real use. */
export const limits: Limits = /* @__PURE__ */ Object.freeze({
  particles: 1_000_000,
  constraints: 4_000_000,
  bodies: 250_000,
  joints: 250_000,
  couplings: 250_000,
  termsPerCoupling: MOST_TERMS,
  shapesPerBody: 10_000,
  trianglesPerSurface: 4_000_000,
  cellsPerSolid: 100_000,
  trianglesPerMesh: 8_000_000,
  heightfieldSide: 8193,
  coordinate: MOST_COORDINATE,
  speed: MOST_SPEED,
  spin: MOST_SPIN,
  leastSize: 1e-6,
  leastMass: 1e-9,
  mass: 1e12,
});
