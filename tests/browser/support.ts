import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fs from 'fs-extra';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { findBrowser, installHint } from '../../browser/find.ts';
import { type BrowserHandle, launchBrowser } from '../../browser/launch.ts';
import { serveFolder } from '../../browser/serve.ts';
import type { Finding } from '../../browser/types.ts';
import { LIGHT_BROWSER } from '../support/workspace.ts';

export const DESKTOP = { name: 'desktop', width: 1440, height: 900 };
export const MOBILE = { name: 'mobile', width: 390, height: 844 };
export const BOTH = { viewports: [DESKTOP, MOBILE], allowOrigins: [] };
export const PHONE = { viewports: [MOBILE], allowOrigins: [], sweep: false };
export const WIDE = { viewports: [{ ...DESKTOP, width: 900 }], allowOrigins: [], zones: false, sweep: false };

export function browserPath(): string {
  const path = findBrowser();
  if (!path) throw new Error(`These tests need a browser. Run: ${installHint()}`);
  return path;
}

/** One browser for a whole test file. `light` is for files that test what is measured, not how Chromium is driven. */
export function sharedBrowser({ light = false } = {}): () => BrowserHandle {
  let browser: BrowserHandle;
  beforeAll(async () => {
    browser = await launchBrowser((light && process.env.TEST_TIER === 'default' && LIGHT_BROWSER) || browserPath());
  });
  afterAll(() => browser?.close());
  return () => browser;
}

export const page = (body: string, head = ''): string => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tide tables</title><style>body { margin: 0; font: 18px/1.6 sans-serif }</style>${head}</head>
<body>${body}</body></html>`;

/** A folder that lasts for one test. */
export function folder(files: Record<string, string> = {}): string {
  const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'stagecraft-test-')));
  onTestFinished(() => fs.remove(dir));
  for (const [name, content] of Object.entries(files)) fs.outputFileSync(join(dir, name), content);
  return dir;
}

export async function site(index: string, files: Record<string, string> = {}): Promise<string> {
  const served = await serveFolder(folder({ 'index.html': index, ...files }));
  onTestFinished(served.close);
  return served.url;
}

/** A second origin, which counts the connections made to it. */
export async function otherServer(listener: RequestListener = (_, response) => response.end()) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const other = { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, connections: 0 };
  server.on('connection', () => other.connections++);
  return other;
}

/** A picture's size, and the colour at a point given as fractions of it. */
export function picture(png: Uint8Array | undefined) {
  const { width, height, data } = PNG.sync.read(Buffer.from(png ?? []));
  const at = (x: number, y: number) => {
    const start = (Math.floor(y * (height - 1)) * width + Math.floor(x * (width - 1))) * 4;
    return `#${data.toString('hex', start, start + 3)}`;
  };
  return { width, height, at };
}

/** The places of one rule's findings, sorted. Test pages give each case an id that says what it is. */
export const placesOf = (findings: Finding[], rule: string, severity = 'primary'): string[] =>
  [...new Set(findings.filter((f) => f.rule === rule && f.severity === severity).flatMap((f) => f.places))].sort();

export const primaryRules = (findings: Finding[]): string[] =>
  [...new Set(findings.filter((f) => f.severity === 'primary').map((f) => f.rule))].sort();

/** A picture of one colour, as an address. */
export const flatPicture = (color: string): string =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" preserveAspectRatio="none"><rect width="9" height="9" fill="${color}"/></svg>`)}`;
