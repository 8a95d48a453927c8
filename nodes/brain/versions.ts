import type { Versions } from './state.ts';

/** Raise one when what it names changes. `systemDesign` is the newest snapshot in docs/system-design/. */
export const VERSIONS: Versions = {
  brain: '2.0',
  prompt: '2.0',
  schema: '1.1',
  judge: '2.0',
  systemDesign: 'system-design-v2.0',
};
