import { join } from 'node:path';
import { posixPath } from '../../../runtime/files.ts';
import { sha256 } from '../../../runtime/hash.ts';
import type { Target } from '../../site/targets.ts';
import { urlPath } from '../../site/web-root.ts';
import type { Plan } from '../plan.ts';
import type { ReviewFinding } from '../state.ts';
import type { Report, TargetResult } from './result.ts';
import { alsoOn, caveatsOf, firstOf } from './words.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** In a SARIF message, brackets make a link and braces a placeholder. */
const message = (text: string) => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

function ruleOf({ rule, lens, fix }: ReviewFinding) {
  const how = lens ? `A model judged screenshots of the page for its ${lens}.` : 'A check of the page found this.';
  return {
    id: rule,
    shortDescription: { text: rule.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase()) },
    fullDescription: { text: how },
    help: {
      text: `Each result says what was found${fix ? ' and how to mend it' : ''}. The run's report.html shows it on the page.`,
    },
  };
}

/** Code scanning hides a result without a file, and refuses one with a web address, so a served page gets a name. */
const nameOf = (page: string): string => page.replace(/^\w+:\/\/|^\/+/, '').replace(/\/?$/, '') || 'index';

function resultOf({ page }: TargetResult, finding: ReviewFinding, path: string) {
  const { rule, signature, places, fix, baseline, viewports, source } = finding;
  const where = places.length > 0 && `At ${firstOf(places, 5)}.`;
  return {
    ruleId: rule,
    level: finding.severity === 'primary' ? 'error' : 'warning',
    message: message([finding.message, where, alsoOn(finding), fix].filter(Boolean).join(' ')),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: urlPath(path), uriBaseId: '%SRCROOT%' },
          region: { startLine: source?.line ?? 1 },
        },
      },
    ],
    partialFingerprints: { primaryLocationLineHash: sha256(`${page} ${signature}`).slice(0, 32) },
    ...(baseline && { baselineState: baseline === 'new' ? 'new' : 'unchanged' }),
    properties: { page, viewports },
  };
}

export function reportSarif(report: Report, { cwd, repository, maxPages }: Plan, targets: readonly Target[]) {
  const inRepository = (path: string) => posixPath(repository, join(cwd, path));
  const results = report.targets.flatMap((result, index) => {
    const own = targets[index]?.kind === 'file' ? inRepository(result.page) : nameOf(result.page);
    return result.findings
      .filter(({ sameAs, waiver }) => !waiver && !(maxPages && sameAs))
      .map((f) => resultOf(result, f, f.source ? inRepository(f.source.file) : own));
  });
  const findings = report.targets.flatMap((target) => target.findings.map((f) => ({ ...f, page: target.page })));
  const rules = new Map(findings.filter(({ waiver }) => !waiver).map((f) => [f.rule, ruleOf(f)] as const));
  // Code scanning ignores `suppressions`, so a waived finding among the results would raise an alert.
  const waived = findings.flatMap(({ page, rule, waiver }) =>
    waiver ? `${page}: ${rule} is waived. ${waiver.reason} (${waiver.authority})` : [],
  );
  const unseen = report.targets.filter(({ visual_status }) => visual_status === 'unverified');
  const notifications = [
    ...unseen.map(({ target, error, notes }) => ({
      level: 'error',
      message: message(`${target}: ${error ?? notes.join(' ')}`),
    })),
    ...[...caveatsOf(report), ...waived].map((caveat) => ({ level: 'note', message: message(caveat) })),
  ];
  return {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Stagecraft', version: report.stagecraft, rules: [...rules.values()] } },
        invocations: [{ executionSuccessful: unseen.length === 0, toolExecutionNotifications: notifications }],
        results,
      },
    ],
  };
}
