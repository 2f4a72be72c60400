// Finds what the bundle can do without. It goes by spelling, so one doubtful use keeps a name everywhere.
import { dirname, resolve } from 'node:path';
import ts from 'typescript';

const OPTIONS = { strict: true, target: ts.ScriptTarget.ES2022, moduleResolution: ts.ModuleResolutionKind.Bundler, lib: ['lib.es2022.d.ts'], types: [] };

/** By how common they are in the bundle, which helps gzip. */
export const LETTERS = 'etnirsoalcdhupmfgyvbwkxMSAETCIPBLRNOFDVzWjqHGUKYZXQJ_$';

/** The interfaces that only generated literals implement. Nothing spells their members but the code that is minified with those. */
const GENERATED_SHAPES = ['KernelExports', 'Packed'];

/** With the classes that it extends. */
function classesOf(checker, symbol) {
  const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  if (!(target.flags & ts.SymbolFlags.Class)) return [];
  const bases = checker.getDeclaredTypeOfSymbol(target).getBaseTypes();
  return [...target.declarations, ...bases.flatMap((base) => classesOf(checker, base.symbol))];
}

/** The strings that a node spells, or that its type says it may make. */
function stringsOf(checker, node) {
  if (ts.isStringLiteralLike(node)) return [node.text];
  const maker = ts.isElementAccessExpression(node) ? node.argumentExpression : (ts.isTemplateExpression(node) || ts.isAsExpression(node)) && node;
  if (!maker) return [];
  const type = checker.getTypeAtLocation(maker);
  const bound = checker.getBaseConstraintOfType(type) ?? type;
  return (bound.isUnion() ? bound.types : [bound]).filter((part) => part.isStringLiteral()).map(({ value }) => value);
}

function classOf(node) {
  if (ts.isParameterPropertyDeclaration(node, node.parent)) return node.parent.parent;
  if (ts.isTypeElement(node) && GENERATED_SHAPES.includes(node.parent.name?.text)) return node.parent;
  return ts.isClassElement(node) && ts.isClassLike(node.parent) ? node.parent : undefined;
}

/**
 * `hidden` are the names that may be shortened. Each is a member of a class or of a generated shape, and is never any of these:
 * - a public member of a class that `entry` exports
 * - a member of another interface or of a written object literal, as are options, results, records and all that the language declares
 * - a string, or a member of something undeclared, such as WebAssembly
 *
 * `short` has the name that each gets. `used` are all that could name a property, outside the files that `isGenerated` picks.
 */
export function findPropertyNames(entry, isGenerated) {
  const program = ts.createProgram([entry], OPTIONS);
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const publicClasses = new Set(exported.flatMap((symbol) => classesOf(checker, symbol)));
  const [members, kept, used, counts] = [new Set(), new Set(), new Set(), new Map()];

  for (const file of program.getSourceFiles()) {
    const isWritten = !file.isDeclarationFile && !isGenerated(file.fileName);
    const isBinary = file.fileName.endsWith('/generated/binary.ts');
    ts.forEachChild(file, function visit(node) {
      const name = (node.propertyName ?? node.name)?.text;
      const strings = stringsOf(checker, node);
      const owner = classOf(node);
      const isKey = !owner && (ts.isTypeElement(node) || ts.isObjectLiteralElement(node) || ts.isEnumMember(node));
      const isAccess = ts.isPropertyAccessExpression(node) || (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent));
      if (!file.isDeclarationFile) counts.set(name, (counts.get(name) ?? 0) + 1);
      if (owner && name) {
        const isPublic = publicClasses.has(owner) && !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
        (isPublic || file.isDeclarationFile ? kept : members).add(name);
      }
      if ((isKey && !isBinary) || (ts.isPropertyAccessExpression(node) && !checker.getSymbolAtLocation(node.name))) kept.add(name);
      if (!isBinary) for (const string of strings) kept.add(string);
      if (isWritten) for (const word of isKey || isAccess ? [name, ...strings] : strings) used.add(word);
      ts.forEachChild(node, visit);
    });
  }
  const hidden = [...members].filter((name) => !kept.has(name) && !name.startsWith('#')).sort();
  return { hidden, used, short: shorten(hidden, counts, new Set([...kept, ...members])) };
}

/** The commonest names get the shortest. */
function shorten(names, counts, taken) {
  const letters = [...LETTERS];
  const free = [...letters, ...letters.flatMap((second) => letters.map((first) => first + second))].filter((name) => !taken.has(name));
  return Object.fromEntries(names.toSorted((a, b) => counts.get(b) - counts.get(a)).map((name, i) => [name, free[i]]));
}

/** For src/inside, which is in another bundle: its files with the main entry's `short` names, and the strings that they spell. */
export function renameInside(entry, short) {
  const program = ts.createProgram([entry], OPTIONS);
  const checker = program.getTypeChecker();
  const isPrivate = (symbol) => symbol?.declarations?.some((node) => classOf(node) && /src\/(world|bridge)\//.test(node.getSourceFile().fileName));
  const [files, used] = [new Map(), new Set()];
  for (const file of program.getSourceFiles().filter(({ fileName }) => resolve(dirname(fileName)) === resolve(dirname(entry)))) {
    const edits = [];
    ts.forEachChild(file, function visit(node) {
      for (const string of stringsOf(checker, node)) used.add(string);
      const isBinding = ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent);
      const isMember = isBinding || ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
      const name = isMember && (node.argumentExpression ?? node.propertyName ?? node.name);
      if (name && (!node.argumentExpression || ts.isStringLiteral(name)) && Object.hasOwn(short, name.text)) {
        const owner = checker.getNonNullableType(checker.getTypeAtLocation(isBinding ? node.parent : node.expression));
        const renamed = short[name.text];
        const text = ts.isStringLiteral(name) ? `'${renamed}'` : isBinding && !node.propertyName ? `${renamed}: ${name.text}` : renamed;
        if (isPrivate(checker.getApparentType(owner).getProperty(name.text))) edits.push([name.getStart(), name.end, text]);
      }
      ts.forEachChild(node, visit);
    });
    const edit = (text, [start, end, replacement]) => text.slice(0, start) + replacement + text.slice(end);
    files.set(resolve(file.fileName), edits.sort(([a], [b]) => b - a).reduce(edit, file.text));
  }
  return { files, used };
}
