import colors from 'picocolors';
import { type MetaReport, writeMetaReport } from '../../nodes/meta/report/report.ts';
import { groundsOf, NO_PROPOSAL, sampleLines, sectionsOf, strengthOf } from '../../nodes/meta/report/sections.ts';
import { tableText } from '../../runtime/report/table.ts';
import { plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import type { CommonFlags } from '../options.ts';

function explain(report: MetaReport & { page: string }): void {
  print(plain(sampleLines(report).join('\n')));
  for (const section of sectionsOf(report)) {
    print(`\n${section.rows.length > 0 ? tableText(section) : colors.bold(section.title)}`);
    print(colors.dim(`  ${section.note}`));
  }
  print(`\n${colors.bold('Proposals')}`);
  if (report.proposals.length === 0) print(`  ${NO_PROPOSAL}`);
  for (const [index, proposal] of report.proposals.entries()) {
    const lines = [`  ${index + 1}. ${proposal.change} (${strengthOf(proposal)})`, ...groundsOf(proposal)];
    print(plain(lines.join('\n     ')));
  }
  print(`\nNothing has been changed. Open ${shortPath(report.page)} for this report with pictures.`);
}

export function metaReport(runIds: readonly string[], { out, json }: CommonFlags): void {
  (json ? printJson : explain)(writeMetaReport(out, runIds));
}
