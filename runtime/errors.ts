/** Exit codes are a contract with outside scripts. */
export const EXIT = { ok: 0, notGoodEnough: 1, badInput: 2, fault: 3, paused: 4, interrupted: 130 } as const;

/** An expected stop, with a message written for the user. Anything else that is thrown is a bug or a disk fault. */
export abstract class StagecraftError extends Error {
  abstract readonly exitCode: number;
  /** Set once a run exists, so that the caller can resume it. */
  runId?: string;
  /** What is known of the run so far. It joins the `--json` result. */
  readonly details?: Record<string, unknown>;
}

/** Bad input, usage or configuration. */
export class InputError extends StagecraftError {
  readonly exitCode = EXIT.badInput;
}

/** Stored evidence no longer matches its hashes. */
export class DamageError extends StagecraftError {
  readonly exitCode = EXIT.notGoodEnough;
}

/** A provider, browser or disk failed. The run can be resumed. */
export class FaultError extends StagecraftError {
  readonly exitCode = EXIT.fault;
}

/** The run waits for something outside it. `details` are journalled and join the `--json` result. */
export class Paused extends StagecraftError {
  readonly exitCode = EXIT.paused;
  constructor(
    message: string,
    override readonly details: { waitingFor: string } & Record<string, unknown>,
  ) {
    super(message);
  }
}

export class Interrupted extends StagecraftError {
  readonly exitCode = EXIT.interrupted;
  constructor() {
    super('Stopped on request.');
  }
}

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** The operating system refused something, whatever the work was that asked for it. */
export const isSystemError = (error: unknown): boolean => error instanceof Error && 'syscall' in error;

const FULL = 'The disk is full. Free some space, or choose another folder with --out.';

/** What to do about a disk that refuses a write. Node's own words follow, for the path. */
const DISK_ADVICE: Record<string, string> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EROFS: 'The disk is read-only. Make it writable, or choose another folder with --out.',
};

/** When a folder is made with its parents, Node reports either fault as a missing file. */
const NO_FOLDER = 'The disk is full or read-only, so a folder cannot be made. Mend that, or choose another with --out.';

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  const advice = code === 'ENOENT' && syscall === 'mkdir' ? NO_FOLDER : DISK_ADVICE[code];
  return advice ? `${advice} (${error.message})` : error.message;
}
