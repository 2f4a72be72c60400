/** What one model may hold, with all that it includes. One that passes a limit is refused before anything is built. */
export interface MjcfLimits {
  /** Characters of XML. */
  readonly size: number;
  /** Levels of elements inside each other, and of includes. */
  readonly nesting: number;
  /** Elements. */
  readonly elements: number;
  /** Characters in an attribute that is read, other than the lists of meshes, height fields and keyframes. */
  readonly attribute: number;
  /** Defaults that one element inherits: one from each class round it that has any of its kind. */
  readonly defaults: number;
  /** Bytes in the file of one mesh or height field, in the heights of one field at 4 each, or in the data of the sensors. */
  readonly asset: number;
  /** Bytes in all the meshes and height fields that are read. */
  readonly assets: number;
}

/** The limits of every model. */
export const mjcfLimits: MjcfLimits = /* @__PURE__ */ Object.freeze({
  size: 16_000_000,
  nesting: 500,
  elements: 100_000,
  attribute: 1000,
  defaults: 64,
  asset: 64_000_000,
  assets: 512_000_000,
});
