// `weight` is in kilograms per square metre. The rest are options of `gridCloth` and `softMesh`.
export const SILK = { weight: 0.06, bendCompliance: 2e5, drag: 1, friction: 0.2 };
export const SATIN = { ...SILK, weight: 0.18, bendCompliance: 5e4 };
export const CANVAS = { weight: 0.35, bendCompliance: 5e3, drag: 1, damping: 1, friction: 0.6 };
/** Most of it is holes, so it catches little air. The slip of its knots damps it. */
export const NET = { weight: 0.2, compliance: 2e-3, drag: 0.15, damping: 30, friction: 0.8 };

/** The options for `area` square metres of a fabric. */
export const pieceOf = ({ weight, ...options }, area) => ({ ...options, mass: weight * area });
