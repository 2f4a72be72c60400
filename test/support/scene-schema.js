// The JSON Schema of scenes, as an editor applies it.
import Ajv from 'ajv';
import { sceneJsonSchema } from '../../src/scene/schema/json-schema';

export const schema = JSON.parse(JSON.stringify(sceneJsonSchema()));

const validate = new Ajv({ strictTypes: false, strictNumbers: false }).compile(schema);

/** Each as "place: complaint". */
export const schemaErrors = (data) => (validate(data) ? [] : validate.errors.map(({ instancePath, message }) => `${instancePath}: ${message}`));
