import { configOf } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import type { Caller } from '../../runtime/models/backend.ts';
import { backendName, checkBackend } from '../../runtime/models/choose.ts';
import { isApi } from '../../runtime/models/providers.ts';

/** Refuses, before a run exists, a paid call that `live` has not allowed, or settings that cannot work. */
export function checkMayAsk(role: Caller, options: RunOptions & { live?: boolean | undefined }): void {
  const settings = { config: configOf(options), overrides: options };
  if (isApi(backendName(settings, role)) && !options.live) {
    throw new InputError(
      `The ${role.name} role needs a model. Add --live to pay for one, or --backend handoff to have it answered another way.`,
    );
  }
  checkBackend(settings, role);
}
