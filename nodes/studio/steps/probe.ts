import { relative } from 'node:path';
import { answers } from '../../../browser/app/address.ts';
import { findBrowser, installHint } from '../../../browser/find.ts';
import { findImpeccable } from '../../../browser/impeccable.ts';
import { serveFolder } from '../../../browser/serve.ts';
import { FaultError } from '../../../runtime/errors.ts';
import { rootsOf } from '../../site/roots.ts';
import { reportWithheld } from '../../site/withheld.ts';
import { DESIGN_LANGUAGE, designLanguageOf } from '../design-language.ts';
import { INPUT } from '../options.ts';
import { measureSystem, takeBaseline } from '../overhaul/baseline.ts';
import { designSystemOf, LISTING, listing } from '../roles/fields.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import { describeScan } from '../scan.ts';
import type { Studio, StudioStep } from '../studio.ts';

function rootsRecord({ options, project }: Studio) {
  const { contextFiles: _files, ...roots } = rootsOf(options.project, options.target);
  const fromProject = Object.entries(roots).flatMap(([name, root]) =>
    root ? [[name, { path: relative(options.project, root.path) || '.', evidence: root.evidence }]] : [],
  );
  return {
    version: 1,
    ...Object.fromEntries(fromProject),
    readable: { files: project.files.length, truncated: project.truncated },
    intent: { value: options.intent, evidence: options.intentReason },
  };
}

async function tryServing(studio: Studio): Promise<void> {
  const server = await serveFolder(studio.path('iterations'));
  const answered = await answers(server.url, studio.run.signal);
  await server.close();
  if (!answered) throw new FaultError('A server on this machine could not be reached, so no build could be shown.');
}

const TRIED = {
  static: 'Its files were served, and the page rendered at every viewport.',
  app: 'The start command answered, and the page rendered at every viewport.',
  url: 'The address rendered at every viewport. Builds are served as static files.',
};

/** Whatever is needed and does not work stops the run here, before anything is paid for. */
export const probe: StudioStep = {
  async run(state, context, studio) {
    const { run, options } = studio;
    const { target, intent } = options;
    context.writeJson('roots.json', rootsRecord(studio));
    context.write(LISTING, listing(studio));
    reportWithheld(
      context,
      studio.project,
      target?.root ? studio.project.files.filter((file) => file.startsWith(studio.sourcePath ?? '/')) : [],
    );

    const version = findBrowser(run.config.browser) ? (await studio.browser()).version : null;
    const hasBrowser = version !== null;
    if (hasBrowser && !target?.root) await tryServing(studio);
    const baseline = await takeBaseline(studio, context, hasBrowser);
    const tried = target ? TRIED[target.kind] : 'A static server was started, and answered.';
    context.writeJson('capabilities.json', {
      version: 1,
      browser: { available: hasBrowser, version },
      runnableTarget: {
        available: hasBrowser,
        kind: target?.start ? 'command' : 'static',
        evidence: hasBrowser ? tried : 'There is no browser to show it in.',
      },
      detector: hasBrowser && findImpeccable() ? 'impeccable' : 'fallback',
      question: options.attended ? 'pause-and-resume' : 'none',
      imageGeneration: false,
      copyWorkflow: 'local-rules',
    });

    const needsSystem = intent === 'extend' && baseline?.scan && run.input(INPUT.design) === undefined;
    const measuredSystem = needsSystem ? await measureSystem(studio, context) : undefined;
    const design = designSystemOf(studio, { ...state, measuredSystem });
    const designLanguage =
      design && context.write(DESIGN_LANGUAGE, designLanguageOf(design, secrecyOf(studio, { ...state, baseline })));
    context.say(
      [
        version ?? `no browser, so one build, a source scan and no winner. To get one: ${installHint()}`,
        ...(baseline?.scan ? [`the baseline has ${describeScan(baseline.scan)}`] : []),
        ...(intent === 'new'
          ? []
          : [`${intent === 'extend' ? 'an extension' : 'a redesign'}. ${options.intentReason}`]),
      ].join('; '),
    );
    return { hasBrowser, baseline, measuredSystem, designLanguage };
  },
};
