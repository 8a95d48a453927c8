import { formatHex, formatHex8, parse as parseColor } from 'culori';
import { z } from 'zod';
import { declaredTokens } from '../../browser/design-tokens.ts';
import { frontMatterOf, parseYaml } from '../../runtime/yaml.ts';
import type { DesignTokens } from './tokens.ts';
import { familiesOf, type TypeStyle } from './typography.ts';

const Group = z.record(z.string(), z.unknown()).nullish();
const FrontMatter = z.looseObject({
  name: z.unknown().optional(),
  colors: Group,
  typography: Group,
  rounded: Group,
  spacing: Group,
  components: Group,
});

const ROOT_FONT_PX = 16;
const MAX_REFERENCE_HOPS = 10;
const WEIGHTS: Record<string, number> = { normal: 400, bold: 700 };

const isMap = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
/** A name that is valid in both CSS and DTCG. */
const safeName = (name: string) => name.replace(/[^\p{L}\p{N}_-]+/gu, '-');

function toPixels(value: unknown, em = ROOT_FONT_PX): number | undefined {
  const [, number, unit] = /^(-?(?:\d+\.?\d*|\.\d+))(px|rem|em)?$/.exec(String(value)) ?? [];
  // A bare number may be a count of columns.
  if (!number || (!unit && Number(number) !== 0)) return undefined;
  return Number((Number(number) * (unit === 'rem' ? ROOT_FONT_PX : unit === 'em' ? em : 1)).toFixed(3));
}

function toHex(value: unknown): string | undefined {
  const color = typeof value === 'string' ? parseColor(value) : undefined;
  return color && ((color.alpha ?? 1) < 1 ? formatHex8(color) : formatHex(color));
}

/** What a user's DESIGN.md declares. `unconverted` names the tokens that have no form in DTCG or CSS. */
export function readProven(text: string, fileName = 'DESIGN.md') {
  const front = parseYaml(frontMatterOf(text), FrontMatter, fileName);
  const written: Record<string, string> = {};
  const unconverted: string[] = [];

  const resolve = (value: unknown, hops = 0): unknown => {
    const path = typeof value === 'string' && hops < MAX_REFERENCE_HOPS && /^\{(.+)\}$/.exec(value.trim())?.[1];
    if (!path) return typeof value === 'string' ? value.trim() : value;
    const target = path.split('.').reduce<unknown>((node, key) => (isMap(node) ? node[key] : undefined), front);
    return resolve(target, hops + 1);
  };
  const asWritten = <T>(path: string, value: unknown, converted: T | undefined) => {
    // Only what parsed as a colour or a length is ever copied into a stylesheet.
    if (converted !== undefined && /^(#|[\d.-]|[a-z]+\(|[a-z]+$)/i.test(String(value))) {
      if (/^[\w\s#%(),./+-]+$/.test(String(value)) && !/^[\da-f]{3,8}$/i.test(String(value)))
        written[path] = String(value);
    }
    return converted;
  };
  const length = (value: unknown, path: string, em?: number) => asWritten(path, value, toPixels(value, em));

  function typeStyle(value: unknown, path: string): TypeStyle | undefined {
    const field = (name: string) => (isMap(value) ? resolve(value[name]) : undefined);
    const fontSize = length(field('fontSize'), `${path}.fontSize`);
    if (!fontSize || !field('fontFamily')) return undefined;
    const leading = length(field('lineHeight'), `${path}.lineHeight`, fontSize);
    const weight = WEIGHTS[String(field('fontWeight'))] ?? Number(field('fontWeight'));
    // DTCG wants all five parts, so one that is left out takes the browser's default.
    return {
      fontFamily: familiesOf(String(field('fontFamily'))),
      fontSize,
      fontWeight: weight >= 1 && weight <= 1000 ? weight : 400,
      lineHeight: leading ? Number((leading / fontSize).toFixed(3)) : Number(field('lineHeight')) || 1.2,
      letterSpacing: length(field('letterSpacing'), `${path}.letterSpacing`, fontSize) ?? 0,
    };
  }

  function group<T>(
    name: 'colors' | 'typography' | 'rounded' | 'spacing',
    convert: (value: unknown, path: string) => T | undefined,
  ) {
    const tokens = new Map<string, T>();
    const visit = (key: string, given: unknown, depth: number): void => {
      const value = resolve(given);
      if (isMap(value) && !('fontFamily' in value || 'fontSize' in value) && depth < 3) {
        for (const [inner, part] of Object.entries(value)) visit(`${key}-${inner}`, part, depth + 1);
        return;
      }
      const converted = convert(value, `${name}.${safeName(key)}`);
      if (converted === undefined) unconverted.push(`${name}.${key}`);
      else tokens.set(safeName(key), converted);
    };
    for (const [key, value] of Object.entries(front[name] ?? {})) visit(key, value, 0);
    return Object.fromEntries(tokens);
  }

  const tokens: DesignTokens = {
    colors: group('colors', (value, path) => asWritten(path, value, toHex(value))),
    typography: group('typography', typeStyle),
    rounded: group('rounded', length),
    spacing: group('spacing', length),
    shadows: {},
    components: {},
    written,
  };
  const mentioned = [...new Set(declaredTokens(text).colors.flatMap((color) => toHex(color) ?? []))];
  // A DESIGN.md of prose alone still has a palette.
  if (!front.colors) tokens.colors = Object.fromEntries(mentioned.map((hex, index) => [`tone-${index + 1}`, hex]));
  const name = typeof front.name === 'string' ? front.name : undefined;
  return { text, name, tokens, mentioned, components: Object.keys(front.components ?? {}), unconverted };
}
export type Proven = ReturnType<typeof readProven>;
