import { runDesignSystem, designSystem as workflow } from '../../graphs/design-system.ts';
import type { DesignSystemOptions } from '../../nodes/design-system/plan.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';

export function designSystem(sources: string[], flags: RunFlags & Omit<DesignSystemOptions, 'sources'>): Promise<void> {
  return finish(flags, workflow, (options) => runDesignSystem({ ...flags, ...options, sources }));
}
