import { createHash } from 'node:crypto';
import { Html, html } from '../markup.ts';
import { THEME } from './theme.ts';

export interface Page {
  title: string;
  body: Html;
  /** Rules for what this page alone shows. */
  style?: string;
  /** In place of ours, for a page that is set in someone else's design. */
  theme?: string;
  /** The one script that the browser will run. It must hold no outside text, and the page must read well without it. */
  script?: string;
}

const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

/** One file that loads nothing, so that it opens from a CI artifact or an email. Its policy has the browser hold it to that. */
export function page({ title, body, style = '', theme = THEME, script }: Page): string {
  const allowed = script && `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${new Html(POLICY + (allowed ?? ''))}">
<title>${title}</title><link rel="icon" href="data:,"><style>${new Html(theme + style)}</style></head>
<body>${body}${script && html`<script>${new Html(script)}</script>`}</body></html>
`.markup;
}
