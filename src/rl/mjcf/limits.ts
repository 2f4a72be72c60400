/** What one model may hold, with all that it includes. One that passes a limit is refused before anything is built. */
export interface MjcfLimits {
  /** Characters of XML. */
  readonly size: number;
  /** Levels of elements inside each other, and of includes. */
  readonly nesting: number;
  /** Elements. */
  readonly elements: number;
}

/** The limits of every model. */
export const mjcfLimits: MjcfLimits = /* @__PURE__ */ Object.freeze({ size: 16_000_000, nesting: 500, elements: 100_000 });
