/** 0xRRGGBB as `#rrggbb`. */
export const cssColor = (color) => `#${color.toString(16).padStart(6, '0')}`;
