import { z } from 'zod';
import { withoutComments } from '../runtime/markdown.ts';
import { frontMatterOf, parseYaml } from '../runtime/yaml.ts';

/** What a DESIGN.md allows. An empty list means that it says nothing on the matter. */
export interface DeclaredTokens {
  colors: string[];
  /** In lower case. */
  fonts: string[];
  radii: number[];
}

/** Prose between two rules is no map, and declares nothing. */
const FrontMatter = z.record(z.string(), z.unknown()).catch({});
const COLOR = /#(?:[\da-f]{8}|[\da-f]{6}|[\da-f]{3})\b|\b(?:rgba?|hsla?|oklch|oklab|lch|lab)\([^()]*\)/gi;
const ROOT_FONT_PX = 16;

function leaves(value: unknown, key = ''): { key: string; text: string }[] {
  if (typeof value !== 'object' || value === null) return value == null ? [] : [{ key, text: String(value) }];
  return Object.entries(value).flatMap(([name, inner]) => leaves(inner, Array.isArray(value) ? key : name));
}

/** Reads the front matter of google-labs-code/design.md, and colours from all but the comments. Throws on bad YAML. */
export function declaredTokens(designMd: string): DeclaredTokens {
  const { colors, typography, rounded } = parseYaml(frontMatterOf(designMd), FrontMatter, 'DESIGN.md');
  const stacks = leaves(typography).filter(({ key }) => key === 'fontFamily');
  const radii = leaves(rounded).map(({ text }) => Number.parseFloat(text) * (text.endsWith('em') ? ROOT_FONT_PX : 1));
  return {
    colors: [
      ...new Set([...leaves(colors).map(({ text }) => text), ...(withoutComments(designMd).match(COLOR) ?? [])]),
    ],
    fonts: [
      ...new Set(
        stacks.flatMap(({ text }) =>
          text
            .toLowerCase()
            .replace(/["']/g, '')
            .trim()
            .split(/\s*,\s*/),
        ),
      ),
    ],
    radii: radii.filter(Number.isFinite),
  };
}
