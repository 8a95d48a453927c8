import type { Run } from '../../../runtime/journal/run.ts';
import type { RunRecord } from '../../../runtime/workflow/record.ts';
import type { ProjectFiles } from '../../site/project-files.ts';
import { type Settings, Studio } from '../studio.ts';

/** A Studio run as its folder has it. It has no project, model or browser, and it writes nothing. */
export class RecordedStudio extends Studio {
  readonly #project: ProjectFiles;

  constructor(
    readonly record: RunRecord,
    settings?: Settings,
  ) {
    const { id, dir, options, events, input } = record;
    const journal = { events, head: events.at(-1)?.hash };
    super({ id, dir, options, journal, input, signal: new AbortController().signal } as Run, settings);
    this.#project = { root: dir, files: [], truncated: false };
  }

  override get project(): ProjectFiles {
    return this.#project;
  }
}
