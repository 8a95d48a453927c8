// What a review adds to `verify`: the blind roles' stored requests are scanned for source again.
import type { RunRecord } from '../../runtime/workflow/record.ts';
import {
  addedToPrompt,
  type StoredRequest,
  scanRequests,
  tagAround,
  textOfPart,
  toolResultsOf,
} from '../../runtime/workflow/requests.ts';
import type { Audit } from '../../runtime/workflow/types.ts';
import { Found, targetsOf } from './crawl.ts';
import { forbiddenBy } from './lenses/blind.ts';
import { Context, contextName, type Plan } from './plan.ts';
import { afterDir, Judgement, Scan, type State, targetDir } from './state.ts';

export function auditReview(record: RunRecord, plan: Plan): Audit<State> {
  return {
    requests(requests) {
      const blind = requests.filter(({ never }) => never?.length);
      const added = addedToPrompt(record);
      const targets = blind.length > 0 ? targetsOf(plan, (path) => record.json(path, Found)) : [];
      const rulesFor = ({ intent: { iteration: n = 0, step } }: StoredRequest) => {
        const target = targets[n - 1];
        const stored = target && target.kind !== 'invalid' && record.input(contextName(target.root));
        const scans = [targetDir(n), ...(step === 'confirm' ? [afterDir(n)] : [])].map((folder) =>
          record.json(`${folder}/scan.json`, Scan),
        );
        // Whatever the live page showed is public, and so is what a lens said of it.
        const shown = blind
          .filter(({ intent }) => intent.iteration === n)
          .flatMap(({ parts, request }) => [
            ...parts.filter((part) => tagAround(part) === 'page_outline'),
            ...toolResultsOf(request),
          ]);
        const judgement = `${targetDir(n)}/judgement.json`;
        const said =
          step === 'confirm' && record.hashes.has(judgement) ? record.json(judgement, Judgement).findings : [];
        const product = stored ? Context.parse(JSON.parse(stored)).product : undefined;
        return [forbiddenBy(scans, [], [product, ...shown.map(textOfPart), ...said.map(({ message }) => message)])];
      };
      return scanRequests(blind, ({ request, parts }) => [added(request.system), ...parts.map(textOfPart)], rulesFor);
    },
  };
}
