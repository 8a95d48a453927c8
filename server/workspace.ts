import type { Config } from '../runtime/config.ts';

/** What every route is handed. */
export interface Workspace {
  /** The output folder, absolute. */
  readonly out: string;
  /** The settings file, absolute, if there is one. */
  readonly config: string | undefined;
  /** Set by `serve --live`. Without it nothing is paid for. */
  readonly live: boolean;
  /** Fires when the server stops. */
  readonly signal: AbortSignal;
  /** The settings as they are now, so that an edit needs no restart. */
  settings(): Config;
  /** The server stops only once `cleanup` has settled. */
  onClose(cleanup: () => unknown): void;
}
