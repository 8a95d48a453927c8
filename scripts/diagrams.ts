// Draws our workflows into docs/architecture.md: npm run diagrams. A test fails when the page is behind them.
import { fileURLToPath } from 'node:url';
import fs from 'fs-extra';
import { WORKFLOWS } from '../graphs/registry.ts';
import { packagePath } from '../runtime/package.ts';
import { mermaid } from '../runtime/workflow/diagram.ts';

export const PAGE = packagePath('docs', 'architecture.md');

/** The page, with the block under each `<!-- graph KIND -->` drawn afresh. */
export const redrawn = (): string =>
  fs.readFileSync(PAGE, 'utf8').replace(/(?<=<!-- graph (\S+) -->\n```mermaid\n)[^`]*/g, (drawn, kind) => {
    const workflow = WORKFLOWS.get(kind);
    return workflow ? `${mermaid(workflow)}\n` : drawn;
  });

if (process.argv[1] === fileURLToPath(import.meta.url)) fs.writeFileSync(PAGE, redrawn());
