/**
 * Scenes as YAML or JSON, and worlds as bytes.
 *
 * @packageDocumentation
 */
export {};
