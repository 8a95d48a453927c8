import { parse } from '@babel/parser';
import type { Reference } from './references.ts';

export interface ParsedScript {
  /** Static imports by address. A bare name belongs to an import map. */
  imports: Reference[];
  error: { message: string; line: number } | null;
}

export function parseScript(code: string, isModule: boolean, firstLine: number): ParsedScript {
  try {
    const { body } = parse(code, { sourceType: isModule ? 'module' : 'script' }).program;
    const imports = body.flatMap((node) => {
      const address = 'source' in node ? node.source?.value : null;
      if (typeof address !== 'string' || !/^(\.{0,2}\/|https?:)/.test(address)) return [];
      return { address, line: firstLine + (node.loc?.start.line ?? 1) - 1 };
    });
    return { imports, error: null };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const line = firstLine + ((error as { loc?: { line: number } }).loc?.line ?? 1) - 1;
    return { imports: [], error: { message: error.message.replace(/ \(\d+:\d+\)$/, ''), line } };
  }
}
