// The Builder's tools beyond those for files. It gets those that the workflow grants and this run can offer.
import type { Tool } from '../../../runtime/roles/tool.ts';
import { browserTester } from './browser-tester.ts';
import { consultant } from './consultant.ts';
import { addFont } from './design-expert.ts';
import { diagnostics, restart } from './diagnostics.ts';
import type { Bench } from './roster.ts';
import { sanityCheck } from './sanity-check.ts';

export const teamTools = (bench: Bench): Tool[] =>
  [addFont, diagnostics, restart, sanityCheck, browserTester, consultant].flatMap((tool) => tool(bench) ?? []);
