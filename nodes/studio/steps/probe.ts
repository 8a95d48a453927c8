import { relative } from 'node:path';
import { findBrowser, installHint } from '../../../browser/find.ts';
import { findImpeccable } from '../../../browser/impeccable.ts';
import { resolveRoots } from '../roots.ts';
import type { StudioStep } from '../studio.ts';

export const probe: StudioStep = (studio) => ({
  async run(_, context) {
    const { run, options, project } = studio;
    const { contextFiles: _files, ...roots } = resolveRoots(options.project);
    const fromApp = Object.entries(roots).map(([name, { path, evidence }]) => [
      name,
      { path: relative(options.project, path) || '.', evidence },
    ]);
    context.writeJson('roots.json', {
      version: 1,
      ...Object.fromEntries(fromApp),
      readable: { files: project.files.length, truncated: project.truncated },
    });

    // A browser that is found but does not start stops the run here, before anything is paid for.
    const version = findBrowser(run.config.browser) ? (await studio.browser()).version : null;
    context.writeJson('capabilities.json', {
      version: 1,
      browser: { available: version !== null, version },
      runnableTarget: { available: version !== null, kind: 'static' },
      detector: version && findImpeccable() ? 'impeccable' : 'fallback',
      question: options.attended ? 'pause-and-resume' : 'none',
      imageGeneration: false,
      copyWorkflow: 'local-rules',
    });
    context.say(version ?? `no browser, so one build, a source scan and no winner. To get one: ${installHint()}`);
    return { hasBrowser: version !== null };
  },
});
