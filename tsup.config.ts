import { defineConfig } from 'tsup';

export default defineConfig({
  entry: ['src/index.ts'],
  format: ['esm', 'cjs'],
  target: 'es2022',
  platform: 'neutral',
  clean: true,
  // Without these two, each CommonJS entry would get its own copy of every class.
  splitting: true,
  treeshake: true,
  // The docs are in the type declarations. A minifier would also drop the marks that let bundlers shake the code.
  plugins: [{ name: 'strip-docs', renderChunk: (code) => ({ code: code.replace(/^ *\/\*\*[^]*?\*\/\n/gm, '') }) }],
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
});
