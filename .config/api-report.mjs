// Checks each entry's built types against its report. With --local it renews the reports instead.
import { resolve } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { ENTRIES } from './entries.mjs';

const SETTINGS = resolve('.config/api-extractor.json');

function report(folder, reportFileName) {
  const configObject = ExtractorConfig.loadFile(SETTINGS);
  const types = resolve(folder, 'index.d.ts');
  configObject.mainEntryPointFilePath = types;
  configObject.compiler.overrideTsconfig.files = [types];
  configObject.apiReport.reportFileName = reportFileName;
  if (folder !== 'dist') {
    // Otherwise its report would repeat the main one. Typedoc finds a type that no entry exports.
    configObject.apiReport.includeForgottenExports = false;
    // The bundling of types moves the package's comment from the top.
    for (const message of ['ae-forgotten-export', 'ae-misplaced-package-tag']) configObject.messages.extractorMessageReporting[message] = { logLevel: 'none' };
  }
  const config = ExtractorConfig.prepare({ configObject, configObjectFullPath: SETTINGS, packageJsonFullPath: resolve('package.json') });
  if (!Extractor.invoke(config, { localBuild: process.argv.includes('--local') }).succeeded) process.exitCode = 1;
}

report('dist', 'tautline');
for (const name of ENTRIES) report(`dist/${name}`, name);
