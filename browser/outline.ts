import type { Protocol } from 'puppeteer-core';
import { clip, plural } from '../runtime/text.ts';

type AXNode = Protocol.Accessibility.AXNode;

export interface Line {
  depth: number;
  /** Role, name, value and states. */
  text: string;
  /** The role and name alone, for use in a sentence. */
  title: string;
  /** Set on what can be acted on. */
  ref?: string;
  isProse: boolean;
  isFocused: boolean;
}

const MAX_CHARACTERS = 12_000;
const MAX_OPTIONS = 20;

const CONTROLS =
  /^(button|link|textbox|searchbox|checkbox|radio|switch|combobox|listbox|option|slider|spinbutton|tab|treeitem|menuitem\w*)$/;
/** Roles that say nothing a reader needs, unless they have a name. */
const WRAPPERS =
  /^(generic|none|paragraph|strong|emphasis|code|mark|time|listitem|rowgroup|group|section\w+|cell|term|definition|superscript|subscript|[A-Z]\w*)$/;
/** Roles that do not break a sentence. */
const INLINE = /^(strong|emphasis|code|mark|time|superscript|subscript)$/;
const NOISE = /^(InlineTextBox|LineBreak|ListMarker)$/;
/** Chromium's internal roles, in a reader's words. */
const ROLE_NAMES: Record<string, string> = {
  DisclosureTriangle: 'button',
  DisclosureTriangleGrouped: 'button',
  Date: 'date field',
  DateTime: 'date field',
  InputTime: 'time field',
  ColorWell: 'colour field',
  Iframe: 'frame',
  Video: 'video',
  Audio: 'audio',
};
/** The only properties that are shown. Others hold addresses and element ids. */
const STATES = ['checked', 'pressed', 'expanded', 'selected', 'disabled', 'required', 'readonly', 'invalid', 'modal'];
const OPPOSITES: Record<string, string> = { checked: 'unchecked', pressed: 'not pressed', expanded: 'collapsed' };

const words = (value: unknown): string =>
  String(value ?? '')
    .replace(/\s+/g, ' ')
    .trim();
const quote = (text: string): string => `"${clip(text, 400)}"`;
const property = (node: AXNode, name: string): unknown => node.properties?.find((p) => p.name === name)?.value.value;

function statesOf(node: AXNode): string[] {
  return STATES.flatMap((name) => {
    const value = property(node, name);
    if (value === undefined) return [];
    if (String(value) === 'false') return OPPOSITES[name] ?? [];
    return value === 'mixed' ? `partly ${name}` : name;
  });
}

/** Turns Chromium's accessibility tree into lines. `refFor` is asked in document order. */
export function outlineLines(nodes: readonly AXNode[], refFor: (backendNodeId: number) => string): Line[] {
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const childrenOf = (node: AXNode) => (node.childIds ?? []).flatMap((id) => byId.get(id) ?? []);
  const optionsOf = (node: AXNode): string[] =>
    node.role?.value === 'option' ? [quote(words(node.name?.value))] : childrenOf(node).flatMap(optionsOf);
  const lines: Line[] = [];

  let sentence: { block: AXNode; text: string; line: Line } | undefined;

  /** Joins the pieces of text that follow each other in one block. */
  function addText(piece: string, depth: number, block: AXNode): void {
    if (sentence?.block !== block || sentence.line !== lines.at(-1)) {
      if (!words(piece)) return;
      sentence = { block, text: '', line: { depth, text: '', title: 'text', isProse: true, isFocused: false } };
      lines.push(sentence.line);
    }
    sentence.text += piece;
    sentence.line.text = `text ${quote(words(sentence.text))}`;
  }

  /** `said` is the name of an ancestor that is named by its text, which would otherwise show twice. */
  function visit(node: AXNode, depth: number, said: string, block: AXNode): void {
    const raw = words(node.role?.value);
    const role = ROLE_NAMES[raw] ?? raw;
    const name = words(node.name?.value);
    if (raw === 'LineBreak') addText(' ', depth, block);
    if (NOISE.test(raw)) return;
    if (raw === 'StaticText') {
      if (!node.ignored && !(name && said.includes(name))) addText(String(node.name?.value ?? ''), depth, block);
      return;
    }
    const isControl = CONTROLS.test(role) || property(node, 'focusable') === true;
    if (node.ignored || (!isControl && WRAPPERS.test(role) && (!name || role === 'cell'))) {
      for (const child of childrenOf(node)) visit(child, depth, said, INLINE.test(raw) ? block : node);
      return;
    }

    const title = `${WRAPPERS.test(role) ? 'group' : role}${name && ` ${quote(name)}`}`;
    const value = role === 'link' ? '' : words(node.value?.value);
    const level = role === 'heading' ? [`level ${property(node, 'level')}`] : [];
    const states = [...level, ...statesOf(node)];
    const isSelect = childrenOf(node).some((child) => child.role?.value === 'MenuListPopup');
    const options = isSelect ? optionsOf(node) : [];
    const text = [
      title,
      value && `= ${quote(value)}`,
      states.length > 0 && `(${states.join(', ')})`,
      isSelect && `options: ${options.slice(0, MAX_OPTIONS).join(', ')}${options.length > MAX_OPTIONS ? ', …' : ''}`,
    ];
    const ref = isControl && node.backendDOMNodeId ? refFor(node.backendDOMNodeId) : undefined;
    const isProse = !isControl && /^(list|row|image|separator|figure|columnheader|rowheader)$/.test(role);
    lines.push({
      depth,
      text: text.filter(Boolean).join(' '),
      title,
      ref,
      isProse,
      isFocused: property(node, 'focused') === true,
    });
    // The children of a field or a player are the browser's own parts.
    const isNative = isSelect || / field$|^(video|audio)$/.test(role) || property(node, 'editable') === 'plaintext';
    const repeats = CONTROLS.test(role) || /^(heading|columnheader|rowheader|row|tooltip)$/.test(role);
    if (!isNative) for (const child of childrenOf(node)) visit(child, depth + 1, repeats ? name : '', node);
  }

  // The root is skipped: on a page without a title its name is the address.
  for (const child of nodes[0] ? childrenOf(nodes[0]) : []) visit(child, 0, '', child);
  return lines;
}

const render = ({ depth, ref, text }: Line): string => `${'  '.repeat(depth)}${ref ? `[${ref}] ` : ''}${text}`;

/** When there is too much, structure and controls are kept before prose. */
export function renderOutline(lines: readonly Line[]): string {
  const kept = new Set<Line>();
  let room = MAX_CHARACTERS;
  for (const line of lines.toSorted((a, b) => Number(a.isProse) - Number(b.isProse))) {
    room -= render(line).length + 1;
    if (room < 0) break;
    kept.add(line);
  }
  const omitted = lines.length - kept.size;
  const shown = lines.filter((line) => kept.has(line)).map(render);
  return [...shown, ...(omitted > 0 ? [`… ${plural(omitted, 'line')} left out`] : [])].join('\n');
}

/** The lines of `a` that `b` lacks, counting repeats. */
export function linesMissingFrom(a: readonly Line[], b: readonly Line[]): Line[] {
  const key = (line: Line) => `${line.ref} ${line.text}`;
  const counts = new Map<string, number>();
  for (const line of b) counts.set(key(line), (counts.get(key(line)) ?? 0) + 1);
  return a.filter((line) => {
    const left = counts.get(key(line)) ?? 0;
    counts.set(key(line), left - 1);
    return left <= 0;
  });
}
