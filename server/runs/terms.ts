import fs from 'fs-extra';
import type { OpenRun } from '../../nodes/views/folder.ts';
import { termsOf } from '../../nodes/views/waiting.ts';
import { findConfig, loadConfig } from '../../runtime/config.ts';
import { ofType } from '../../runtime/journal/events.ts';

/** A consultant is the user's own program. It may spend money whichever back end answers the roles. */
function hasConsultant({ start, events }: OpenRun): boolean {
  if (start.kind !== 'studio') return false;
  const named = [start, ...ofType(events, 'resumed')].findLast(({ overrides }) => overrides.config)?.overrides.config;
  return loadConfig(named && fs.existsSync(named) ? named : findConfig()).consultant !== undefined;
}

/** Whether a resume needs `--live` and a share of the daily limit, and the run's cap. */
export function resumeTerms(run: OpenRun) {
  const { mayCost, capUsd } = termsOf(run);
  return { mayCost: mayCost || hasConsultant(run), capUsd };
}
