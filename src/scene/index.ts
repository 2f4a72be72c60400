/**
 * Scenes as YAML or JSON, and worlds as bytes.
 *
 * @packageDocumentation
 */
export { SceneError } from './error';
export { type SceneLimits, sceneLimits } from './limits';
export { type LoadOptions, loadScene } from './load';
