// What stays out of the kernel's core, as folders, files or functions of src/kernel. So does all that only these call.
// It is unpacked when a world first needs it. No entry can make the kernel wrong, and none has to exist.

/** Features that a world may never use. A function here that other code calls stays in the core, to find that it has no work. */
export const late = ['edit/joints', 'edit/links', 'edit/sheets'];

/** The same, but called only when there is work, so that nothing of it stays. */
export const guarded = [
  'broadphase/skins',
  'custom/casts',
  'custom/children',
  'custom/contact',
  'custom/edits',
  'custom/field',
  'custom/parts',
  'edit/links/checkLength',
  'edit/links/removeLink',
  'events',
  'islands/clusters/routeJoints',
  'islands/islands/joinSheets',
  'islands/islands/listLinks',
  'islands/wake/rouseSheet',
  'queries/cast',
  'queries/loads',
  'queries/shapes',
  'skins',
  'solver/cords',
  'solver/dents',
  'solver/direct',
  'solver/joints',
  'solver/link-blocks',
  'solver/links',
  'solver/predictions',
  'solver/sheets',
  'solver/ties',
];
