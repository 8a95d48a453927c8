import { bullets, oneLine } from '../../runtime/text.ts';
import { AXES, type Contract, type Critique, type Direction, type Plan, type Problem } from './roles/replies.ts';
import type { Workflow } from './workflow/workflow.ts';

// The Markdown that a run stores is the same text that the next role is shown.

const title = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const numbered = (items: readonly string[]): string =>
  items.map((item, index) => `${index + 1}. ${oneLine(item)}`).join('\n');

function document(heading: string, sections: Record<string, string | readonly string[]>): string {
  const bodies = Object.entries(sections).map(
    ([name, body]) => `## ${name}\n\n${typeof body === 'string' ? body : bullets(body.map(oneLine)) || 'None.'}`,
  );
  return `${[`# ${oneLine(heading)}`, ...bodies].join('\n\n')}\n`;
}

export const specText = (plan: Plan): string =>
  document(`${plan.name}: scope`, {
    Scope: plan.scope,
    Constraints: plan.constraints,
    Assumptions: plan.assumptions.map((assumption) => `Assumption: ${assumption}`),
  });

export const surfaceBriefText = (plan: Plan): string =>
  document(`${plan.name}: a surface to ${plan.surfaceClass}`, {
    Job: plan.job,
    Action: plan.action,
    Content: plan.content,
    Proof: plan.proof,
    Constraints: plan.constraints,
    'Materials at hand': plan.materials,
  });

export const criteriaText = (plan: Plan, { surfaces }: Workflow): string =>
  `# Success criteria\n\n${numbered([...surfaces[plan.surfaceClass].criteria, ...plan.successCriteria])}\n`;

const worldOf = (source: Direction | Contract) =>
  Object.fromEntries([...AXES, 'mobile' as const].map((axis) => [title(axis), source[axis]]));

export const directionText = (direction: Direction): string =>
  document(direction.name, { Concept: direction.concept, ...worldOf(direction), Risk: direction.risk });

export const summaryText = (name: string, contract: Contract): string => `# ${oneLine(name)}\n\n${contract.summary}\n`;

export const descriptionText = (name: string, contract: Contract): string =>
  document(name, {
    Summary: contract.summary,
    ...worldOf(contract),
    Sections: contract.sections.map((section) => `### ${oneLine(section.name)}\n\n${section.design}`).join('\n\n'),
    Instructions: numbered(contract.instructions),
    Principles: contract.principles,
  });

export const designDnaText = (name: string, contract: Contract, departures: readonly string[]): string =>
  document(`Design DNA: ${name}`, {
    Idea: contract.summary,
    Principles: contract.principles,
    ...worldOf(contract),
    'Where the build departs from this': departures,
  });

export const problemText = ({ where, problem }: Problem): string => `${where}: ${problem}`;

export const critiqueText = ({ strengths, problems }: Critique): string =>
  document('Critique', { 'What works': strengths, 'What does not': problems.map(problemText) });
