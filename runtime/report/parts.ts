// The pieces that report pages are made of. Every string stays text.
import { Html, html, type Insert } from '../markup.ts';
import type { Tone } from './theme.ts';

export type Facts = readonly (readonly [name: string, value: Insert])[];

export interface Header {
  /** What kind of page this is, and of which run. */
  eyebrow: string;
  headline: string;
  tone?: Tone | undefined;
  /** One sentence under the headline. */
  reason?: string | false | undefined;
  more?: Insert;
  /** Scores, beside the headline where there is room. */
  aside?: Insert;
  /** The few facts that a reader would ask for first. */
  glance?: Facts | undefined;
}

export const header = ({ eyebrow, headline, tone, reason, more, aside, glance }: Header) =>
  html`<header><div><p class="soft">${eyebrow}</p>
<h1 class="${tone}">${headline}</h1>${reason && html`<p class="reason">${reason}</p>`}${more}</div>
${aside && html`<aside aria-label="Scores">${aside}</aside>`}${glance && html`<dl class="glance">${glance.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`}</header>`;

export const section = (heading: string, lead: string | false | undefined, body: Insert) =>
  html`<section><h2>${heading}</h2>${lead && html`<p class="lead">${lead}</p>`}${body}</section>`;

export const list = (items: readonly Insert[]) => html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export const folded = (heading: string, items: readonly Insert[]) =>
  items.length > 0 && html`<details><summary>${heading} (${items.length})</summary>${list(items)}</details>`;

/** What a reader must not miss. */
export const notice = (heading: string, items: readonly string[]) =>
  items.length > 0 && html`<section class="notice"><h2>${heading}</h2>${list(items)}</section>`;

/** A name that repeats the one before it is left out. */
export const facts = (lines: Facts) =>
  html`<dl class="facts">${lines.map(([name, value], index) => html`<dt>${name !== lines[index - 1]?.[0] && name}</dt><dd>${value}</dd>`)}</dl>`;

/** A bar filled to `percent`, on which a tick marks the floor. */
export const meter = (percent: number, floor?: number) =>
  html`<span class="meter" style="--score: ${percent}%">${floor !== undefined && html`<i style="--floor: ${floor}%"></i>`}</span>`;

export function picture(png: Buffer, alt: string): Html {
  // A PNG's size stands at a fixed place in its header.
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  return html`<img alt="${alt}" width="${width}" height="${height}" src="data:image/png;base64,${new Html(png.toString('base64'))}">`;
}

export const timeOf = (iso: string): string => `${iso.slice(0, 16).replace('T', ' ')} UTC`;
