/**
 * Scenes as YAML or JSON, and worlds as bytes.
 *
 * @packageDocumentation
 */
export { BytesError, deserialize, type DeserializeOptions, serialize, type SerializeOptions } from './bytes';
export type { CodeOptions } from './code';
export type { SavingOptions } from './describe';
export { SceneError } from './error';
export { type SceneLimits, sceneLimits } from './limits';
export { type LoadOptions, loadScene } from './load';
export { type SaveOptions, saveScene } from './save';
