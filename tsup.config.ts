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
  // Terser keeps the marks that let bundlers shake the code, and the names that a console shows.
  // It must not move a function into its one caller, which would make a closure at every call.
  // Lines stay short, because Node prints the whole line on which an uncaught error was made.
  minify: 'terser',
  terserOptions: {
    keep_classnames: true,
    mangle: { reserved: ['World', 'Particle', 'Constraint', 'Body', 'Joint', 'Motor', 'Surface', 'Assembly'] },
    compress: { reduce_funcs: false },
    format: { preserve_annotations: true, semicolons: false, max_line_len: 400 },
  },
  sourcemap: true,
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
});
