import { readFileSync } from 'node:fs';
import { parseSrcset } from 'srcset';
import { isOtherOrigin, originOf } from './blocking-proxy.ts';
import { type Defect, mergeFindings, toFinding } from './findings.ts';
import { siteFile } from './site-files.ts';
import { parseTags, type Tag } from './source/html.ts';
import { markupDefects } from './source/markup-rules.ts';
import { cssReferences, type Reference } from './source/references.ts';
import { parseScript } from './source/script.ts';
import type { TabOptions } from './tab.ts';
import type { Finding } from './types.ts';

/** How a file is used, which decides how it is read. A link may lead to another site; nothing else may. */
type Use = 'link' | 'frame' | 'stylesheet' | 'script' | 'module' | 'asset';
type Used = Reference & { use: Use };

interface SourceOptions extends Pick<TabOptions, 'otherOrigins'> {
  entry?: string;
}

/** Stands for the site's origin while addresses are resolved. Nothing is requested. */
const SITE = 'http://site.invalid';
const LOADING_LINKS = /\b(icon|preload|modulepreload|prefetch|manifest)\b/i;

const usedAs = (use: Use, references: Reference[]): Used[] => references.map((reference) => ({ ...reference, use }));

/** Null for a data block, such as JSON-LD or an import map. */
function scriptUse({ attributes: { type = '' } }: Tag): Use | null {
  if (type === 'module') return 'module';
  return /^$|(java|ecma)script/i.test(type) ? 'script' : null;
}

function tagReferences(tag: Tag): Used[] {
  const { name, attributes, line } = tag;
  const { href, src, rel = '' } = attributes;
  const at = (use: Use | null, ...addresses: (string | undefined)[]) =>
    addresses.flatMap((address) => (use && address?.trim() ? { address, line, use } : []));
  const sources = parseSrcset(attributes.srcset ?? '').map((source) => source.url);
  const own = (): Used[] => {
    if (name === 'a' || name === 'area') return at('link', href);
    if (name === 'iframe') return at('frame', src);
    if (name === 'script') return at(scriptUse(tag), src);
    if (name === 'style') return usedAs('asset', cssReferences(tag.text, tag.textLine));
    if (name === 'link')
      return at(/\bstylesheet\b/i.test(rel) ? 'stylesheet' : LOADING_LINKS.test(rel) ? 'asset' : null, href);
    return at(
      'asset',
      src,
      attributes.poster,
      name === 'object' ? attributes.data : '',
      tag.isHtml ? '' : href,
      ...sources,
    );
  };
  return [...own(), ...usedAs('asset', cssReferences(attributes.style ?? '', line))];
}

/** The gate without a browser. It starts at `entry`, a path inside `dir`, and follows what each file loads or links to. */
export async function scanSource(
  dir: string,
  allowOrigins: readonly string[] = [],
  { entry = 'index.html', otherOrigins = 'report' }: SourceOptions = {},
): Promise<Finding[]> {
  const origins = [SITE, ...allowOrigins.map(originOf)];
  const defects: Defect[] = [];
  const visited = new Set<string>();
  const report = (rule: string, cause: string, place: string, message: string) =>
    defects.push({ rule, cause, severity: 'primary', places: [place], message });

  function scriptReferences(code: string, use: Use, file: string, firstLine: number): Used[] {
    const { imports, error } = parseScript(code, use === 'module', firstLine);
    if (error) {
      const place = `${file}:${error.line}`;
      report('console-error', `${file} ${error.message}`, place, `${place} has a syntax error: ${error.message}.`);
    }
    return usedAs('module', imports);
  }

  function scanPage(html: string, url: URL, file: string): void {
    const tags = parseTags(html);
    defects.push(...markupDefects(file, tags));
    const base = URL.parse(tags.find((tag) => tag.name === 'base')?.attributes.href ?? '', url.href) ?? url;
    for (const tag of tags) {
      const inline = tag.name === 'script' && !tag.attributes.src && scriptUse(tag);
      follow(inline ? scriptReferences(tag.text, inline, file, tag.textLine) : tagReferences(tag), base, file);
    }
  }

  function scanFile(path: string, url: URL, use: Use): void {
    if (visited.has(path)) return;
    visited.add(path);
    const file = url.pathname.slice(1);
    const text = () => readFileSync(path, 'utf8');
    if (use === 'script' || use === 'module') follow(scriptReferences(text(), use, file, 1), url, file);
    else if (use === 'stylesheet' || path.endsWith('.css'))
      follow(usedAs('asset', cssReferences(text(), 1)), url, file);
    else if (use !== 'asset' && /\.html?$/.test(path)) scanPage(text(), url, file);
    // Only preloaded so far: a later use may still need to read it.
    else visited.delete(path);
  }

  function follow(references: Used[], base: URL, file: string): void {
    for (const { address, line, use } of references) {
      const url = address.startsWith('#') ? null : URL.parse(address, base.href);
      const place = `${file}:${line}`;
      if (url?.origin === SITE) {
        const found = siteFile(dir, url.pathname);
        if (found)
          scanFile(found.path, found.isIndex ? new URL(url.pathname.replace(/\/?$/, '/index.html'), SITE) : url, use);
        else if (url.pathname !== '/favicon.ico') {
          report('broken-resource', url.pathname, place, `${place} refers to ${address}, which does not exist.`);
        }
      } else if (url && use !== 'link' && otherOrigins === 'report' && isOtherOrigin(url.href, origins)) {
        const message = `${place} loads ${address} from an origin that is not allowed. Serve it from the site itself.`;
        report('broken-resource', url.href, place, message);
      }
    }
  }

  const start = new URL(entry.split(/[\\/]/).map(encodeURIComponent).join('/'), SITE);
  const first = siteFile(dir, start.pathname);
  if (first) scanFile(first.path, start, 'link');
  else report('page-load', 'page', entry, `The site has no ${entry}.`);
  return mergeFindings(defects.map((defect) => toFinding(defect, [])));
}
