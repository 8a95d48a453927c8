import { Paused } from '../../../runtime/errors.ts';
import { sha256 } from '../../../runtime/hash.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { bullets, oneLine } from '../../../runtime/text.ts';
import { answerTo } from '../../../runtime/workflow/question.ts';
import { blindTo } from '../../site/blind.ts';
import { directionText, numbered } from '../documents.ts';
import { INPUT } from '../options.ts';
import { fitDirections } from '../roles/advocate.ts';
import { directionProblems } from '../roles/direction-checks.ts';
import { baselineOf, type KnownFields, knownFields, renderFor } from '../roles/fields.ts';
import { type Direction, Directions } from '../roles/replies.ts';
import { secrecyOf } from '../roles/secrecy.ts';
import { sampleFields } from '../specialists/design-expert.ts';
import { from, iterationOf, patch, type State } from '../state.ts';
import { inLoop, iterationDir, type Studio, type StudioStep } from '../studio.ts';

export const DIRECTION_FILES = {
  assignment: 'direction/direction-assignment.json',
  candidates: 'direction/directions.md',
  selection: 'direction/direction-selection.json',
} as const;

const fileOf = (state: State, name: keyof typeof DIRECTION_FILES) =>
  `${iterationDir(state.current)}/${DIRECTION_FILES[name]}`;

/** 1, 2 or 3, the same on any machine. */
export const slotFor = (seed: string, iteration: number): number =>
  (Number.parseInt(sha256(`${seed}:${iteration}`).slice(0, 8), 16) % 3) + 1;

function methodOf({ run, options }: Studio) {
  if (run.input(INPUT.direction)) return 'pinned';
  return options.attended ? 'attended' : 'seeded';
}

export const assign: StudioStep = {
  ...inLoop,
  run(state, context, studio) {
    const { seed } = studio.options;
    const iteration = state.current;
    const method = methodOf(studio);
    const slot = method === 'seeded' ? slotFor(seed, iteration) : null;
    context.writeJson(fileOf(state, 'assignment'), { version: 1, iteration, method, seed, slot });
    if (slot) context.say(`slot ${slot}, from seed ${seed}, committed before any direction exists`);
    return patch(state, { origin: iterationOf(state).origin ?? 'first', lineage: iteration, slot });
  },
};

export const explore: StudioStep = {
  ...inLoop,
  async run(state, context, studio) {
    const pinned = studio.run.input(INPUT.direction);
    if (pinned) {
      context.write(fileOf(state, 'candidates'), `# Pinned direction\n\n${pinned}`);
      return patch(state, { candidates: [] });
    }
    const rejected = Object.values(state.iterations).flatMap(({ candidates, selected }) =>
      candidates && selected ? candidates.slice(selected.slot - 1, selected.slot) : [],
    );
    const rejectedDirections = bullets(rejected.map(({ name, concept }) => oneLine(`${name}: ${concept}`)));
    const limits = studio.workflow.directions;
    // An extension's type and colour are given, which leaves three axes to differ on.
    const minDifferentAxes = Math.min(limits.minDifferentAxes, studio.options.intent === 'extend' ? 2 : Infinity);
    const sample = sampleFields(studio, state);
    const sampleFile = `${iterationDir(state.current)}/direction/catalogue-sample.md`;
    if (sample.catalogueSample) context.write(sampleFile, `${sample.catalogueSample}\n`);
    const propose = async (item: string | undefined, told: Partial<KnownFields>) => {
      const { directions } = await askRole(
        context,
        studio.role('visual-director'),
        knownFields(studio, state, { rejectedDirections, ...told, ...sample, ...baselineOf(studio, state) }),
        {
          name: 'explore',
          item,
          writes: 'directions',
          prompt: studio.prompt('visual-director'),
          reply: Directions,
          render: renderFor('explore'),
          ...blindTo(secrecyOf(studio, state)),
          check: (reply) => directionProblems(reply.directions, rejected, { ...limits, minDifferentAxes }),
        },
      );
      return directions;
    };
    const { candidates: directions, fitness } = await fitDirections(studio, state, context, propose);
    if (fitness)
      context.writeJson(`${iterationDir(state.current)}/direction/direction-fitness.json`, { version: 1, fitness });
    context.write(fileOf(state, 'candidates'), directions.map(directionText).join('\n'));
    context.say(directions.map(({ name }) => oneLine(name)).join(' | '));
    return patch(state, { candidates: directions, fitness });
  },
};

/** The user's answer to this very set of directions. Without one, the run pauses. */
function askUser(context: StepContext, state: State, candidates: readonly Direction[]): number {
  const question = `direction ${state.current}`;
  const given = answerTo(context, question);
  if (given) return Number(given);
  const choices = candidates.map(({ name, concept }) => ({ name, concept }));
  const list = numbered(choices.map(({ name, concept }) => `${name}: ${concept}`));
  throw new Paused(
    `Three directions are ready; ${fileOf(state, 'candidates')} in the run's folder has them in full.\n${list}\nResume with --choose 1, 2 or 3.`,
    { waitingFor: 'direction', question, choices },
  );
}

export const select: StudioStep = {
  ...inLoop,
  run(state, context, studio) {
    const method = methodOf(studio);
    const iteration = iterationOf(state);
    const candidates = from('explore', iteration.candidates);
    const slot = method === 'attended' ? askUser(context, state, candidates) : (iteration.slot ?? 1);
    const chosen = candidates[slot - 1];
    const name = chosen ? oneLine(chosen.name) : 'Pinned direction';
    const text = chosen ? directionText(chosen) : (studio.run.input(INPUT.direction) ?? '');
    context.writeJson(fileOf(state, 'selection'), {
      version: 1,
      decision: 'SELECT',
      iteration: state.current,
      method,
      slot,
      name,
    });
    context.say(`SELECT ${name} (${method})`);
    return patch(state, { selected: { method, slot, name, text } });
  },
};
