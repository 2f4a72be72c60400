// The JSON Schema for editors. The build writes it to dist/scene.schema.json.
import * as z from 'zod/mini';
import { notes, type Schema, standIns } from './fields';
import { TEMPLATE_KEY } from './keys';
import { scene } from './scene';

type Json = Record<string, unknown>;

/** Draft 7 is the latest that every editor knows. */
export function sceneJsonSchema(): Json {
  const definitions: Record<string, Json> = {};
  const converted = new Map<Schema, Json>();

  function convert(schema: Schema): Json {
    const known = converted.get(schema);
    if (known) return known;
    // As an item it is never the root, so one with an id becomes a definition.
    const json = z.toJSONSchema(z.array(schema), {
      target: 'draft-7',
      io: 'input',
      metadata: notes as never,
      override({ zodSchema, jsonSchema }) {
        const described = standIns.get(zodSchema);
        if (described) jsonSchema.allOf = [convert(described)];
      },
    });
    Object.assign(definitions, json.definitions);
    converted.set(schema, json.items as Json);
    return json.items as Json;
  }

  convert(scene);
  const { scene: root, ...parts } = definitions;
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A tautline scene',
    description: 'Metres, kilograms, seconds and radians. Y is up.',
    ...root,
    type: ['object', 'null'],
    properties: { ...(root.properties as Json), $schema: { type: 'string', description: 'Where an editor finds this schema.' } },
    patternProperties: { [TEMPLATE_KEY.source]: { description: 'A place for anchors and notes. Nothing here is built.' } },
    definitions: parts,
  };
}
