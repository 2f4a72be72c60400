// Writes what the bridge must know of the kernel as TypeScript, from the compiler's own view of it.

const SHARED_RECORDS = [
  'Table',
  'Settings',
  'Counts',
  'Node',
  'Traits',
  'Link',
  'Deformable',
  'Joint',
  'Anchor',
  'Collider',
  'Rigid',
  'Pose',
  'Query',
  'Hit',
  'Character',
  'Hull',
  'TriangleMesh',
  'Vehicle',
  'Wheel',
  'Term',
  'Skin',
  'Material',
];
const SHARED_ENUMS = [
  'TableId',
  'NodeFlag',
  'LinkFlag',
  'DeformableFlag',
  'ShapeType',
  'FrictionMix',
  'Watch',
  'Choice',
  'MotorMode',
  'Lap',
  'PairKind',
  'Integrator',
];
/** Those that last from tick to tick. */
const STORED_RECORDS = [
  ...['Settings', 'Roots', 'Node', 'Traits', 'Anchor', 'Rigid', 'Pose', 'Collider', 'Link', 'Joint', 'Term', 'Input', 'Stamp', 'Character'],
  ...['Pair', 'Manifold', 'Branch', 'FatSphere', 'Level', 'Deformable', 'Tethers', 'LinkBatch', 'TetBlock'],
  ...['Vehicle', 'Wheel'],
];
const STORED_TYPES = ['bool', 'u8', 'i32', 'f32', 'f64', 'u64', 'v128'];
/** Any other is read as an i32. Only fields of whole words are shared, so these fit below the offset. */
const FIELD_TYPES = { u32: 1, f32: 2, f64: 3 };

function declared(program, name) {
  const found = [...program.filesByName.values()].map((file) => file.name.startsWith('src/kernel') && file.exports?.get(name)).find(Boolean);
  if (!found) throw new Error(`No file of the kernel exports ${name}.`);
  return found;
}

const classOf = (program, name) => declared(program, name).instances.get('');

const fieldsOf = (program, name) => [...classOf(program, name).members.values()].map((member) => member.instance).filter((field) => field?.memoryOffset >= 0);

/** The size of each stored record, and the offset and the type of every field. Addresses and unsigned words count as i32. */
export function describeRecords(program) {
  const lines = STORED_RECORDS.map((name) => {
    const fields = fieldsOf(program, name).map(({ name, memoryOffset, type }) => [
      name,
      [memoryOffset, STORED_TYPES.find((known) => known === String(type)) ?? 'i32'],
    ]);
    const bytes = (classOf(program, name).nextMemoryOffset + 7) & ~7;
    return `  ${name}: ${JSON.stringify({ bytes, fields: Object.fromEntries(fields) })},\n`;
  });
  return `export const RECORDS = {\n${lines.join('')}} as const;\n`;
}

/** The offsets of the records' fields, and the values of the enums. */
export function describeLayout(program) {
  const records = SHARED_RECORDS.map((name) => {
    const fields = fieldsOf(program, name).filter((field) => field.type.size >= 32);
    const entries = fields.map((field) => [field.name, field.memoryOffset + (FIELD_TYPES[field.type.toString()] ?? 0)]);
    return `export const ${name} = ${JSON.stringify(Object.fromEntries(entries))} as const;`;
  });
  const enums = SHARED_ENUMS.map((name) => {
    const values = declared(program, name).declaration.values.map((value, i) => `${value.name.text}: ${value.initializer?.range.toString() ?? i}`);
    return `export const ${name} = { ${values.join(', ')} } as const;`;
  });
  return [...records, ...enums, `export const FieldType = ${JSON.stringify(FIELD_TYPES)} as const;`].join('\n') + '\n';
}

/** The functions of src/kernel/index.ts. A record goes by its address, and a `bool` comes back as 0 or 1. */
export function describeExports(program) {
  const methods = [...program.filesByName.get('src/kernel/index').exports].map(([name, { declaration, instances }]) => {
    const { parameterTypes, returnType } = instances.get('').signature;
    const parameters = declaration.signature.parameters.map(({ name }, i) => `${name.text}: ${parameterTypes[i].toString() === 'bool' ? 'boolean' : 'number'}`);
    return `  /** See ${declaration.range.source.normalizedPath}. */\n  ${name}(${parameters.join(', ')}): ${returnType.toString() === 'void' ? 'void' : 'number'};\n`;
  });
  return `export interface KernelExports {\n${methods.join('')}}\n`;
}
