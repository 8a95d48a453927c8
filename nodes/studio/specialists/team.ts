// The Builder's tools beyond those for files. It gets those that the workflow grants and this run can offer.
import type { Tool } from '../../../runtime/roles/tool.ts';
import { browserTester } from './browser-tester.ts';
import { consultant } from './consultant.ts';
import { addFont } from './design-expert.ts';
import { diagnostics, restart } from './diagnostics.ts';
import { look } from './look.ts';
import { sanityCheck } from './sanity-check.ts';
import type { BuildContext } from './specialist.ts';

export const teamTools = (build: BuildContext): Tool[] =>
  [addFont, look, diagnostics, restart, sanityCheck, browserTester, consultant].flatMap((tool) => tool(build) ?? []);
