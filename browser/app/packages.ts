import { join } from 'node:path';
import fs from 'fs-extra';

/** Of the hidden entries of node_modules, these hold packages or programs. The rest are caches, which tools write to. */
const HIDDEN_PACKAGES = /^\.(bin|pnpm|store|bun|prisma)$/;
const SCRIPT_OR_STYLE = /\.([cm]?[jt]sx?|s?css|less|vue|svelte|astro)$/;
/** An import of a package's stylesheet, or of a package of fonts. */
const STYLE_IMPORT =
  /["']~?(?:(@fontsource[\w-]*\/[\w.-]+|typeface-[\w-]+)|((?:@[\w.-]+\/)?\w[\w.-]*)\/[^"'\n]*\.s?css["'])/g;

/** A dev server refuses to send a stylesheet's fonts and pictures from outside its project, so these need real copies. */
export const stylePackages = (root: string, files: readonly string[]): string[] =>
  files
    .filter((file) => SCRIPT_OR_STYLE.test(file))
    .flatMap((file) => [...fs.readFileSync(join(root, file), 'utf8').matchAll(STYLE_IMPORT)])
    .map(([, fonts, other]) => fonts ?? other ?? '');

/**
 * Makes `to` a real folder of links to each package in `from`. One link to the whole folder would let a dev server
 * write its cache into the user's. A package that `to` has already stays. `placeOf` says where a link should lead.
 */
export function linkPackages(
  from: string,
  to: string,
  copied: readonly string[],
  placeOf: (real: string) => string,
  scope = '',
): void {
  if (!fs.existsSync(from) || !fs.statSync(from).isDirectory()) return;
  fs.ensureDirSync(to);
  for (const name of fs.readdirSync(from)) {
    const [source, link] = [join(from, name), join(to, name)];
    if (!fs.existsSync(source) || (name.startsWith('.') && !HIDDEN_PACKAGES.test(name))) continue;
    if (!scope && (name.startsWith('@') || name === '.bin')) linkPackages(source, link, copied, placeOf, `${name}/`);
    else if (!fs.lstatSync(link, { throwIfNoEntry: false })) {
      const real = fs.realpathSync(source);
      // pnpm keeps a package's dependencies beside it, where a copy would not find them.
      const standsAlone = () =>
        real === source || !fs.readJsonSync(join(real, 'package.json'), { throws: false })?.dependencies;
      if (copied.includes(scope + name) && placeOf(real) === real && standsAlone()) fs.copySync(real, link);
      else fs.symlinkSync(placeOf(real), link, 'junction');
    }
  }
}
